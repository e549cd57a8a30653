/* Votes to put someone out of a room that has no owner. Owned by the main loop. */
#pragma once

#include "shardd/common/handover_records.h"
#include "shardd/social/talk.h"

enum {
    VOTE_LASTS_MS = 25000,
    VOTE_AGAIN_AFTER_MS = 120000, /* by the same caller */
    LEAST_VOTERS = 3,
    MAX_VOTES = 4096,
};

enum ballot {
    BALLOT_NONE,
    BALLOT_YES,
    BALLOT_NO
};

/* All the people at one address, for whom the first to answer speaks. */
struct voter {
    struct address address;
    enum ballot ballot;
};

/* It is kept after its end, for as long as its caller has to wait. */
struct vote {
    int32_t room_id;
    char room[NAME_SIZE];
    int64_t called_ms;
    bool is_open;
    int64_t ended_ms;
    struct bar caller;
    struct bar target;
    char target_name[NAME_SIZE];
    struct {
        struct voter *all; /* those who were there at the call */
        int32_t count;
    } voters;
};

struct votes {
    struct talk *talk;
    struct vote *all; /* oldest first */
    int count;
};

void votes_clear(struct votes *votes);

/* Each answers the player. The target is NULL if they aren't on this shard. */
void votes_call(struct votes *votes, struct player *caller, struct player *target);
void votes_cast(struct votes *votes, struct player *player, enum ballot ballot);

/* Whether one is open in the room of which this player is a member, or ended so lately that their
 * answer may have been meant for it. */
bool votes_concern(const struct votes *votes, const struct player *player);

/* Returns when it next needs to. */
int64_t votes_advance(struct votes *votes);

bool votes_save(struct votes *votes, struct buffer *state);
bool votes_load(struct votes *votes, const struct record *record);

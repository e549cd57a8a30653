/* The table of parties. A party lives on one shard, and keeps a place for a while for a member who
 * has left it. */
#pragma once

#include "shardd/players/passes.h"
#include "shardd/players/player.h"

enum {
    MAX_PARTY = LARGEST_PARTY,
    PARTY_WAITS_MS = 120000,
};

struct party_member {
    struct name name;
    int64_t account; /* 0 until they have been on this shard */
    bool is_program;
    uint8_t key[KEY_SIZE]; /* with which they must come back; zeros for a guest */
    struct player *player; /* NULL while they are away */
    int64_t awaited_until_ms;

    int32_t led_to;   /* the id of the last room that they were to follow the leader into, or 0 */
    bool lacks_place; /* there, so far */
};

static inline struct name_label party_member_label(const struct party_member *member)
{
    return name_label(member->name.shown, member->is_program);
}

struct party {
    int32_t id;
    struct party_member members[MAX_PARTY]; /* the leader first, and then as they came */
    int32_t count;
    bool shares_vehicle;
    struct passes invited;
    TAILQ_ENTRY(party) link;
};

struct parties {
    TAILQ_HEAD(, party) all;
    int32_t last_id;

    /* They are looked at again when anyone has moved, or at this time. */
    uint32_t seen_version;
    int64_t due_ms;
};

void parties_init(struct parties *parties);
void parties_clear(struct parties *parties);

/* It has no members yet, and a new id unless it is given one. */
struct party *parties_open(struct parties *parties, int32_t id);
void parties_close(struct parties *parties, struct party *party);

/* The one that keeps a place for this name, or NULL. */
struct party *parties_find_awaiting(const struct parties *parties, const char *folded);

/* The same for an account, with its member. */
struct party *parties_find_awaiting_account(const struct parties *parties, int64_t account,
                                            struct party_member **member);

/* NULL if there is none. */
struct party_member *party_find(struct party *party, const char *folded);

/* For one who is in no party. The second gives them the place that was kept. */
void party_add(struct party *party, struct player *player);
void party_seat(struct party *party, struct party_member *member, struct player *player);

/* The first keeps their place. */
void party_unseat(struct party_member *member, int64_t now_ms);
void party_remove(struct party *party, struct party_member *member);

/* Tells the members' rooms of a change in it. */
void party_tie_members(struct party *party);

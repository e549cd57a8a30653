/* The war as the store last told of it, which ends each season on time. Owned by the main loop. */
#pragma once

#include "room/catalog/catalog.h"
#include "shardd/cluster/cluster.h"
#include "shardd/common/context.h"
#include "shardd/records/war/moves.h"
#include "shardd/records/war/situation.h"
#include "shardd/store/store.h"

/* What a match is fought for. Zeros for nothing. */
struct stake {
    char campaign[CAMPAIGN_KEY_SIZE];
    int32_t season;
    int32_t region;
    int32_t defender; /* the side that had it when it was chosen */
};

struct war {
    const struct context *context;
    struct store *store;
    const struct cluster *cluster;
    const struct catalog *const *catalog; /* the shard's newest */

    struct situation situation;
    uint32_t version; /* changes with that */

    bool is_stale;
    bool is_asking;
    int64_t next_ask_ms;
};

/* Reads it at once, so the store must not be running a job. */
void war_init(struct war *war, const struct context *context, struct store *store,
              const struct cluster *cluster, const struct catalog *const *catalog);

/* Returns when it next needs to. */
int64_t war_advance(struct war *war);

/* Has it read again soon. */
void war_note_change(struct war *war);

/* One that a job has just read. */
void war_take_situation(struct war *war, const struct situation *situation);

/* False if the setting is off, the assets have no campaign, or a new one has yet to be read. The
 * rest of this floor is only for a war that is on. */
bool war_is_waged(const struct war *war);

const struct campaign *war_campaign(const struct war *war);
struct war_map war_present_map(const struct war *war);
const struct faction *war_faction(const struct war *war, int side);
bool war_has_on_front(const struct war *war, int region);

struct stake war_stake_in(const struct war *war, int region);

/* Whether it is of this season. False, too, while the war is not on. */
bool war_goes_on_for(const struct war *war, const struct stake *stake);

/* A drawn battle at this moment, with no fighters. */
struct move_record war_move_record(const struct context *context, const struct catalog *catalog,
                                   const struct stake *stake);

/* On the store thread, in a transaction: makes a move of this shard's, and shares it. */
struct move_outcome war_make_move(struct database *database, const struct move_record *record);

static inline bool stake_is_set(const struct stake *stake)
{
    return stake->season != 0;
}

/* The whole system in bad weather. One seed picks the settings, what the players do and what their
 * links do to them, and everything that must hold is checked along the way. */
#pragma once

#include "base/macros.h"
#include "room/match/match.h"
#include "room/match/match_state.h"
#include "room/match/score.h"
#include "room/match/viewer.h"
#include "room/sim/random.h"
#include "tests/support/peer.h"

enum {
    MAX_ACTORS = 6,
    REMEMBERED_TICKS = 32
};

struct actor {
    struct storm *storm;
    struct peer *peer;
    int64_t acts_ms;
    int64_t weather_ms;
    int64_t returns_ms; /* while its program isn't running */

    uint32_t aged_connection;
    int aged_match;
    bool agreed;

    /* A tick that it predicted, to hold against what comes to pass. */
    int32_t foreseen_tick;
    struct vehicle foreseen;
};

/* A match's recent worlds, as they were when it sent them. */
struct chronicle {
    struct world *worlds[REMEMBERED_TICKS];
};

struct storm {
    struct rig *rig;
    uint64_t random;
    struct actor actors[MAX_ACTORS];
    int actor_count;
    bool is_upgrading;
    struct chronicle chronicles[RIG_MAX_MATCHES];
};

static inline int storm_roll(struct storm *storm, int low, int high)
{
    return random_between(&storm->random, low, high);
}

static inline bool storm_one_in(struct storm *storm, int chances)
{
    return storm_roll(storm, 1, chances) == 1;
}

/* actor.c: a player who does anything at all. */
void actor_act(struct actor *actor);

/* weather.c: faults. */
void weather_strike(struct actor *actor);
void weather_clear(struct actor *actor);
void weather_age_client(struct actor *actor);
void weather_age_match(struct storm *storm, struct match *match);

/* agreement.c: a client against the shard. */
void agreement_record(struct storm *storm, const struct rig_match *slot);
void agreement_forget(struct storm *storm);

/* What the client has wrong just now, or NULL. */
const char *agreement_dispute(struct actor *actor);

/* Notes a prediction, and checks it once the shard has reached that tick. */
void agreement_check_prediction(struct actor *actor);

/* witness.c: stands between the modules, through the linker, and keeps its own books. */
void witness_begin(struct rig *rig);
void witness_end(void);

/* A number for a press of the fire key, to go in its order. */
int witness_new_press(void);

void witness_check_delivery(const struct connection *client_end);
void witness_check_totals(void);

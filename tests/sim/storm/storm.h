/* The whole system under faults. One seed picks the settings, what the players do and what their
 * links do to them, and everything that must hold is checked along the way. */
#pragma once

#include "base/macros.h"
#include "room/match/match.h"
#include "room/match/match_state.h"
#include "room/match/score.h"
#include "room/match/viewer.h"
#include "room/sim/arena/random.h"
#include "tests/support/peer.h"

enum {
    USUAL_MOST_ACTORS = 6,
    MAX_ACTORS = 10, /* more than a party holds */
    REMEMBERED_TICKS = 32
};

struct actor {
    struct storm *storm;
    struct peer *peer;
    int64_t acts_ms;
    int64_t next_fault_ms;
    int64_t returns_ms; /* while its program isn't running */

    uint32_t aged_connection;
    int aged_match;
    bool agreed;
    bool may_have_missed_removal; /* by an admin, whose goodbye can be lost like anything else */

    /* A tick that it predicted, to compare with what the shard makes of it. */
    int32_t predicted_tick;
    struct vehicle predicted;
};

/* A match's recent worlds, as they were when it sent them. */
struct history {
    struct world *worlds[REMEMBERED_TICKS];
};

struct storm {
    struct rig *rig;
    uint64_t random;
    struct actor actors[MAX_ACTORS];
    int actor_count;
    bool is_upgrading;
    bool crashes;
    bool has_programs;
    bool has_organiser;
    bool is_sociable; /* its actors use chat commands, and an admin removes them */
    int renamings;
    bool had_party_in_match;
    bool had_crew_in_match;
    bool had_standing_match;
    struct history histories[RIG_MAX_MATCHES];
};

/* What the storms have got as far as, all together. */
struct reach {
    int storms;
    int passed_votes;
    int failed_votes;
    int parties_in_matches; /* at most one for a storm, as for the next */
    int crews_in_matches;
    int standing_matches;
    int resumed_matches;
    int64_t reports;
    int64_t friendships;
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

/* social.c: parties, friends, reports and votes. The first returns whether the actor did anything.
 */
bool social_act(struct actor *actor);
void social_moderate(struct storm *storm);
void social_recover(struct actor *actor);
void social_check_programs(const struct storm *storm);
void social_watch(struct storm *storm);
void social_tally(const struct storm *storm, struct reach *reach);

/* organiser.c: a standing room. */
void organiser_command(struct storm *storm, const char **words, int count);
void organiser_act(struct storm *storm);
void organiser_close_room(struct storm *storm);

/* faults.c: faults. */
void faults_inject(struct actor *actor);
void faults_clear(struct actor *actor);
void faults_age_client(struct actor *actor);
void faults_age_match(struct storm *storm, struct match *match);

/* consistency.c: a client against the shard. */
void consistency_record(struct storm *storm, const struct rig_match *slot);
void consistency_forget(struct storm *storm);

/* How the client differs from the shard just now, or NULL. */
const char *consistency_find_mismatch(struct actor *actor);

/* Notes a prediction, and checks it once the shard has reached that tick. */
void consistency_check_prediction(struct actor *actor);

/* audit.c: intercepts calls between modules, through the linker, and keeps its own totals. */
void audit_begin(struct rig *rig);
void audit_end(void);

/* A number for a press of the fire key, to go in its order. */
int audit_new_press(void);

void audit_check_delivery(const struct connection *client_end);
void audit_check_totals(void);

/* After a crash: nothing may be stored that wasn't played, and what wasn't stored is lost. */
void audit_follow_crash(void);

/* Kills the shard and starts it again. Returns how many matches had to go on, and did. */
int faults_crash_shard(struct storm *storm);

/* Each seed is a test of its own: faults, recovery, and then the checks. HULLDOWN_SEEDS=FIRST-LAST
 * runs others than the usual few. */
#include "base/clock.h"
#include "tests/sim/storm/company.h"
#include "tests/sim/storm/storm.h"
#include "tests/support/seeds.h"
#include <glob.h>

enum {
    USUAL_SEEDS = 100,
    HEALS_WITHIN_MS = 1000,
    LOOK_EVERY_MS = 10,
    UPGRADE_EVERY_MS = 10000,
    MODERATE_EVERY_MS = 6000,
    CRASH_EVERY_MS = 12000,
    SWITCH_EVERY_MS = 5000,
    ORGANISE_EVERY_MS = 1200,
    /* Long enough for each order to have left a client's prediction. */
    CALM_MS = 1500,
};

static struct reach reach;

static void on_match(struct rig *rig, struct rig_match *slot)
{
    struct storm *storm = rig->context;
    if (match_due_ms(slot->match) == 0 && slot->match->journal == NULL && !storm->is_upgrading) {
        faults_age_match(storm, slot->match);
    }
    consistency_record(storm, slot);
}

static void end_storm(void *thing)
{
    struct storm *storm = thing;
    rig_close(storm->rig);
    consistency_forget(storm);
    audit_end();
}

static struct storm *begin_storm(uint64_t seed)
{
    static const int rewinds_ms[] = {0, 200, 200, 1000};
    static const int64_t uptimes_ms[] = {1000000, INT32_MAX, UINT32_MAX,
                                         INT64_C(400) * 86400 * MS_PER_S};

    struct storm *storm = test_alloc(sizeof *storm);
    storm->random = seed;
    struct rig *rig = storm->rig = rig_open("quick_wait=1", seed, test_path("shard.db"));
    audit_begin(rig);
    test_defer(end_storm, storm);

    struct settings *settings = &rig->shard->context.settings;
    settings->max_rewind_ms = rewinds_ms[storm_roll(storm, 0, COUNT_OF(rewinds_ms) - 1)];
    settings->rounds = storm_roll(storm, 0, 4);
    settings->record_replays = storm_one_in(storm, 2); /* or else ticks are about to wrap */
    settings->time_per_round = storm_roll(storm, 2, 15);
    settings->freeze_time = storm_roll(storm, 0, 1);
    settings->reconnect_grace = storm_one_in(storm, 4) ? 20 : 60;
    rig->now_ms = uptimes_ms[storm_roll(storm, 0, COUNT_OF(uptimes_ms) - 1)];
    rig->now_ms -= storm_roll(storm, 0, 30000);
    rig->on_match = on_match;
    rig->context = storm;

    storm->crashes = seed % 3 == 0;
    storm->is_sociable = seed % 2 == 0;
    storm->actor_count = storm->is_sociable ? storm_roll(storm, LEAST_VOTERS + 1, MAX_ACTORS)
                                            : storm_roll(storm, 2, USUAL_MOST_ACTORS);
    for (int i = 0; i < storm->actor_count; i++) {
        storm->actors[i] = (struct actor){storm, rig_add(rig, test_text("p%d", i))};
    }

    storm->has_organiser = seed % 5 == 2;
    storm->has_programs = seed % 4 == 1 || seed % 12 == 0;
    settings->programs_anywhere = storm->has_programs;
    for (int i = 0; storm->has_programs && i < storm->actor_count; i += 3) {
        storm->actors[i].peer->config.kind = CLIENT_KIND_PROGRAM;
    }
    return storm;
}

static bool is_fair_farewell(const struct storm *storm, enum refusal farewell)
{
    bool is_by_admin =
        farewell == REFUSAL_KICKED || farewell == REFUSAL_RENAMED || farewell == REFUSAL_FORGOTTEN;
    return farewell == REFUSAL_NOT_ANSWERING || farewell == REFUSAL_TOO_MANY_HANDSHAKES ||
           (is_by_admin && storm->is_sociable);
}

/* Only a dead link or an admin is a reason for a client to close, and its player tries again. */
static bool keep_running(struct actor *actor)
{
    struct peer *peer = actor->peer;
    if (peer->client != NULL && peer->client->stage == CLIENT_CLOSED) {
        if (!is_fair_farewell(actor->storm, peer->client->farewell)) {
            fail_msg("%s was told: %s", peer->config.name, peer->client->farewell_text);
        }
        actor->may_have_missed_removal = false;
        peer_connect(peer);
    } else if (peer->client == NULL && peer->rig->now_ms >= actor->returns_ms) {
        peer_connect(peer);
    }
    return peer->client != NULL;
}

static void run_with_faults(struct storm *storm, int ms)
{
    struct rig *rig = storm->rig;
    for (; ms > 0; ms--) {
        for (struct actor *actor = storm->actors; actor < storm->actors + storm->actor_count;
             actor++) {
            if (rig->now_ms >= actor->next_fault_ms) {
                faults_inject(actor);
            }
            if (!keep_running(actor)) {
                continue;
            }

            faults_age_client(actor);
            if (rig->now_ms >= actor->acts_ms) {
                actor->acts_ms = rig->now_ms + storm_roll(storm, 0, 400);
                actor_act(actor);
            }
        }
        if (storm_one_in(storm, UPGRADE_EVERY_MS)) {
            storm->is_upgrading = true;
            rig_upgrade(rig, storm_roll(storm, 0, 200));
            storm->is_upgrading = false;
        }
        if (storm->crashes && storm_one_in(storm, CRASH_EVERY_MS)) {
            reach.resumed_matches += faults_crash_shard(storm);
        }
        if (storm->is_sociable && storm_one_in(storm, MODERATE_EVERY_MS)) {
            social_moderate(storm);
        }
        if (storm->has_programs && storm_one_in(storm, SWITCH_EVERY_MS)) {
            rig_set(rig,
                    storm_one_in(storm, 2) ? "programs_anywhere=true" : "programs_anywhere=false");
        }
        if (storm->has_organiser && storm_one_in(storm, ORGANISE_EVERY_MS)) {
            organiser_act(storm);
        }
        rig_run(rig, 1);
        social_watch(storm);
    }
}

/* The game goes on meanwhile, so each client has to have caught up at some moment of that time. */
static void await_consistency(struct storm *storm, int within_ms)
{
    for (int i = 0; i < storm->actor_count; i++) {
        storm->actors[i].agreed = false;
    }

    for (int ms = LOOK_EVERY_MS; ms <= within_ms; ms += LOOK_EVERY_MS) {
        rig_run(storm->rig, LOOK_EVERY_MS);
        social_watch(storm);
        social_check_programs(storm);
        for (struct actor *actor = storm->actors; actor < storm->actors + storm->actor_count;
             actor++) {
            keep_running(actor);
            const char *mismatch = actor->agreed ? NULL : consistency_find_mismatch(actor);
            actor->agreed = mismatch == NULL;
            if (!actor->agreed && ms == within_ms) {
                const struct client *client = actor->peer->client;
                fail_msg("%s: %s (stage %d, place %d, round trip %d ms, last heard %d ms ago)",
                         actor->peer->config.name, mismatch, client->stage, client->location,
                         client->connection.meter.round_trip_ms,
                         (int)(storm->rig->now_ms - client->connection.heard_ms));
            }
        }
    }
}

static void run_without_faults(struct storm *storm)
{
    rig_run(storm->rig, CALM_MS);
    await_consistency(storm, HEALS_WITHIN_MS / 2);

    for (int ms = 0; ms < HEALS_WITHIN_MS; ms += LOOK_EVERY_MS) {
        rig_run(storm->rig, LOOK_EVERY_MS);
        for (int i = 0; i < storm->actor_count; i++) {
            consistency_check_prediction(&storm->actors[i]);
        }
    }

    for (int i = 0; i < storm->actor_count; i++) {
        audit_check_delivery(&storm->actors[i].peer->client->connection);
        storm->actors[i].predicted_tick = 0;
    }
}

static bool is_recovering(struct storm *storm)
{
    const struct shard *shard = storm->rig->shard;
    const struct room *room;
    TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
        if (room->recovery.goes_on_ms != 0) {
            return true;
        }
    }

    for (struct actor *actor = storm->actors; actor < storm->actors + storm->actor_count; actor++) {
        keep_running(actor);
        const struct client *client = actor->peer->client;
        if (client->stage != CLIENT_ONLINE ||
            sessions_find(&shard->sessions, client->connection.id) == NULL) {
            return true;
        }
    }
    return false;
}

/* A crash leaves a replay without its end if it comes just as the match begins or ends. */
static void verify_replays(const struct storm *storm)
{
    glob_t files = {0};
    glob(test_path("replays/*"), 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        assert_true(test_verified_replay(files.gl_pathv[i])->is_whole || storm->crashes);
    }
    globfree(&files);
}

static void send_all_home(struct storm *storm)
{
    for (int i = 0; i < storm->actor_count; i++) {
        struct peer *peer = storm->actors[i].peer;
        client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
    }
    organiser_close_room(storm);
    company_check_all_goes(storm->rig);
}

static void run_seed(void **state)
{
    struct storm *storm = begin_storm(seeds_current(state));

    for (int storms = 0; storms < 2; storms++) {
        run_with_faults(storm, storm_roll(storm, 3000, 30000));
        for (int i = 0; i < storm->actor_count; i++) {
            faults_clear(&storm->actors[i]);
            keep_running(&storm->actors[i]);
            social_recover(&storm->actors[i]);
        }
        RUN_UNTIL(storm->rig, !storm->crashes || !is_recovering(storm))
        await_consistency(storm, HEALS_WITHIN_MS);
        run_without_faults(storm);
    }

    social_tally(storm, &reach);
    reach.standing_matches += storm->had_standing_match ? 1 : 0;
    if (storm->is_sociable) {
        send_all_home(storm);
    }
    lifecycle_stop(storm->rig->shard);
    RUN_UNTIL(storm->rig, storm->rig->shard->rooms.count == 0 && store_is_idle(storm->rig->store))
    audit_check_totals();
    verify_replays(storm);
}

/* Otherwise a change to the actors could leave the checks with nothing to look at. */
static void the_storms_reach_votes_parties_and_crashes(void **state)
{
    if (reach.storms < USUAL_SEEDS) {
        skip();
    }

    print_message("%d votes passed and %d failed; parties played in %d storms, as a crew in %d\n",
                  reach.passed_votes, reach.failed_votes, reach.parties_in_matches,
                  reach.crews_in_matches);
    assert_true(reach.passed_votes >= 10 && reach.failed_votes >= 3);
    assert_true(reach.parties_in_matches >= 10 && reach.crews_in_matches >= 3);
    assert_true(reach.resumed_matches >= 20 && reach.standing_matches >= 5);
    assert_true(reach.reports > 0 && reach.friendships > 0);
}

__attribute__((constructor)) static void register_seeds(void)
{
    seeds_register(USUAL_SEEDS, run_seed);
    test_register("the_storms_reach_votes_parties_and_crashes",
                  the_storms_reach_votes_parties_and_crashes);
}

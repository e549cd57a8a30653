/* A cluster that loses Redis, or shards, and finds itself again. */
#include "base/clock.h"
#include "tests/support/fleet.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* HULLDOWN_OUTAGE_S makes the outage longer. */
enum {
    USUAL_OUTAGE_S = 3
};

TEST(when_redis_dies_under_load_and_returns_empty_nobody_is_dropped_and_every_round_counts_once)
{
    struct fleet *fleet = fleet_start();
    assert_int_equal(fleet_check("alice", fleet->shards[0], "alice")->status, 0);
    struct process *loads[FLEET_SHARDS];
    for (int i = 0; i < FLEET_SHARDS; i++) {
        loads[i] = load_start(fleet->shards[i], ARGS("--rooms", "2", "--seconds", "600", "--prefix",
                                                     test_text("crowd%d-", i)));
    }
    WAIT_UNTIL(
        strtol(shardd_sql(fleet->shards[2], "SELECT count(*) FROM player_stats WHERE rounds > 0"),
               NULL, 10) == 36)

    process_stop(fleet->redis, SIGKILL);
    const char *asked = getenv("HULLDOWN_OUTAGE_S");
    int64_t returns_ms =
        clock_now_ms() + (asked != NULL ? strtol(asked, NULL, 10) : USUAL_OUTAGE_S) * MS_PER_S;
    WAIT_UNTIL(strstr(fleet_state_of(fleet->shards[1]), "down") != NULL)
    assert_int_equal(fleet_check("alice", fleet->shards[1], "alice")->status, 0);
    WAIT_UNTIL(clock_now_ms() >= returns_ms)

    struct process *newcomer =
        process_start(fleet_client("bob", fleet->shards[1], "bob", ARGS("--check")));
    fleet_start_redis(fleet);
    assert_int_equal(process_wait(newcomer)->status, 0);

    int64_t saved = 0;
    for (int i = 0; i < FLEET_SHARDS; i++) {
        kill(loads[i]->pid, SIGINT);
        saved += json_int_at(load_figures(loads[i]), "rounds_saved");
    }
    WAIT_UNTIL(fleet_agrees(fleet))
    assert_string_equal(
        shardd_sql(fleet->shards[0],
                   "SELECT sum(rounds), (SELECT count(*) FROM results) FROM player_stats"),
        test_text("%lld|%lld", (long long)saved, (long long)saved));
}

TEST(a_killed_shards_rooms_go_and_its_players_log_in_elsewhere_within_15_seconds)
{
    struct fleet *fleet = fleet_start();
    fleet_open_terminal(fleet->shards[0], "alice", ARGS("--room", "harbour"), "Players 1/6");
    struct pty *bob = fleet_open_terminal(fleet->shards[1], "bob", NULL, "harbour");

    process_stop(fleet->shards[0]->process, SIGKILL);
    int64_t killed_ms = clock_now_ms();
    WAIT_UNTIL(fleet_check("alice", fleet->shards[2], "alice")->status == 0 &&
               !pty_shows(bob, "harbour"))
    assert_in_range(clock_now_ms() - killed_ms, 0, 15000);
}

TEST(bans_made_on_both_sides_of_an_outage_end_the_same_everywhere)
{
    struct fleet *fleet = fleet_start();
    assert_int_equal(fleet_check("alice", fleet->shards[0], "alice")->status, 0);
    shardctl(fleet->shards[0], ARGS("ban", "troll", "1s"));
    WAIT_UNTIL(fleet_agrees(fleet) && fleet_count(fleet->shards[0], "bans") == 0)
    process_stop(fleet->redis, SIGKILL);
    process_stop(fleet->shards[2]->process, SIGTERM);

    shardctl(fleet->shards[1], ARGS("ban", "troll"));
    shardctl(fleet->shards[1], ARGS("ban", "eve", "1h"));
    shardctl(fleet->shards[0], ARGS("ban", "eve"));
    shardctl(fleet->shards[0], ARGS("mute", "eve"));

    /* This one does its part with no Redis in its settings. */
    struct shardd *alone = fleet_start_shard(fleet, 2, ARGS("--set", "redis=off"));
    assert_int_equal(shardctl(alone, ARGS("forget", "alice"))->status, 0);
    process_stop(alone->process, SIGTERM);

    fleet_start_redis(fleet);
    fleet->shards[2] = fleet_start_shard(fleet, 2, NULL);
    WAIT_UNTIL(fleet_agrees(fleet))
    assert_string_equal(
        shardd_sql(fleet->shards[1],
                   "SELECT count(*), (SELECT count(*) FROM players) FROM sanctions"),
        "3|0");
}

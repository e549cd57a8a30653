/* Shards whose logs are behind the cluster's, ahead of it, or apart from it. */
#include "tests/support/fleet.h"

#include <signal.h>
#include <string.h>

TEST(a_shard_with_a_past_joins_late_catches_up_beyond_the_stream_and_says_that_its_assets_differ)
{
    struct shardd *alone = shardd_start_for_load(ARGS("--data", test_path("shard3")));
    load_figures(load_start(alone, ARGS("--rooms", "1", "--seconds", "2", "--prefix", "old")));
    assert_int_equal(fleet_check("loser", alone, "alice")->status, 0);
    process_stop(alone->process, SIGTERM);

    struct fleet *fleet = fleet_start();
    assert_int_equal(fleet_check("alice", fleet->shards[0], "alice")->status, 0);
    load_figures(load_start(fleet->shards[1], ARGS("--rooms", "1", "--seconds", "3")));
    WAIT_UNTIL(fleet_agrees(fleet) &&
               strcmp(fleet_ask_redis(fleet, ARGS("xlen", "hulldown:log")), "0\n") == 0)

    const char *assets = test_copy_assets("assets");
    test_edit("assets/game.ini", "[", "# changed\n[");
    fleet->shards[2] = fleet_start_shard(fleet, 3, ARGS("--assets", assets));
    fleet_await_joined(fleet->shards[2], FLEET_SHARDS + 1);
    WAIT_UNTIL(fleet_agrees(fleet))
    assert_string_equal(
        shardd_sql(fleet->shards[0],
                   "SELECT count(*), sum(rounds > 0), sum(name LIKE 'alice-%') FROM players"),
        "14|12|1");
    assert_contains(process_run(fleet_client("loser", fleet->shards[2], "alice",
                                             ARGS("--check", "--assets", assets)))
                        ->err,
                    "claimed");

    fleet_open_terminal(fleet->shards[2], "modder", ARGS("--assets", assets, "--room", "modded"),
                        "Players 1/6");
    struct pty *alice = fleet_open_terminal(fleet->shards[0], "alice", NULL, "modded");
    PTY_STEP(alice, KEY_DOWN_ARROW KEY_DOWN_ARROW "\r", "other assets")
}

TEST(entries_whose_places_were_lost_with_redis_get_new_ones_and_ratings_still_agree)
{
    struct fleet *fleet = fleet_start();
    process_stop(fleet->shards[1]->process, SIGTERM);
    process_stop(fleet->shards[2]->process, SIGTERM);
    load_figures(
        load_start(fleet->shards[0], ARGS("--rooms", "1", "--seconds", "3", "--prefix", "early")));
    WAIT_UNTIL(strcmp(shardd_sql(fleet->shards[0], "SELECT count(*) FROM cluster_outbox"), "0") ==
               0)
    process_stop(fleet->shards[0]->process, SIGTERM);
    process_stop(fleet->redis, SIGKILL);

    /* The others wait for it in vain, and then give its places away. */
    fleet_start_redis(fleet);
    fleet->shards[1] = fleet_start_shard(fleet, 1, NULL);
    fleet->shards[2] = fleet_start_shard(fleet, 2, NULL);
    fleet_await_joined(fleet->shards[1], 2);
    load_figures(
        load_start(fleet->shards[1], ARGS("--rooms", "1", "--seconds", "3", "--prefix", "late")));

    fleet->shards[0] = fleet_start_shard(fleet, 0, NULL);
    WAIT_UNTIL(
        fleet_agrees(fleet) &&
        strcmp(shardd_sql(fleet->shards[1], "SELECT count(*) FROM players WHERE rating != 0"),
               "12") == 0)
}

TEST(a_redis_that_returns_from_a_stale_dump_is_brought_up_to_date)
{
    struct fleet *fleet = fleet_start();
    assert_int_equal(fleet_check("alice", fleet->shards[0], "alice")->status, 0);
    fleet_ask_redis(fleet, ARGS("save"));
    for (int i = 0; i < 20; i++) {
        shardctl(fleet->shards[0], ARGS("ban", test_text("troll%d", i)));
    }
    WAIT_UNTIL(fleet_agrees(fleet))

    process_stop(fleet->redis, SIGKILL);
    fleet_start_redis(fleet);
    assert_int_equal(fleet_check("bob", fleet->shards[1], "bob")->status, 0);
    WAIT_UNTIL(fleet_agrees(fleet))
    assert_int_equal(fleet_count(fleet->shards[2], "bans"), 20);
}

TEST(shards_go_on_when_only_a_dead_one_has_the_last_entries)
{
    struct fleet *fleet = fleet_start();
    process_stop(fleet->shards[1]->process, SIGTERM);
    process_stop(fleet->shards[2]->process, SIGTERM);
    fleet_ask_redis(fleet, ARGS("hdel", "hulldown:shards", "s1", "s2"));
    assert_int_equal(fleet_check("alice", fleet->shards[0], "alice")->status, 0);
    WAIT_UNTIL(strcmp(shardd_sql(fleet->shards[0], "SELECT count(*) FROM cluster_outbox"), "0") ==
                   0 &&
               strcmp(fleet_ask_redis(fleet, ARGS("xlen", "hulldown:log")), "0\n") == 0)
    process_stop(fleet->shards[0]->process, SIGKILL);
    fleet_ask_redis(fleet, ARGS("hdel", "hulldown:shards", "s0"));

    fleet->shards[1] = fleet_start_shard(fleet, 1, NULL);
    fleet->shards[2] = fleet_start_shard(fleet, 2, NULL);
    WAIT_UNTIL(fleet_check("bob", fleet->shards[1], "bob")->status == 0)

    fleet->shards[0] = fleet_start_shard(fleet, 0, NULL);
    WAIT_UNTIL(fleet_agrees(fleet))
    assert_string_equal(shardd_sql(fleet->shards[2], "SELECT count(*) FROM players"), "2");
}

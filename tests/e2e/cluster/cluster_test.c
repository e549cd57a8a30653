/* Three shards and a real Redis, while all is well. */
#include "tests/support/fleet.h"
#include "tests/support/site.h"

#include <signal.h>
#include <string.h>

/* A round rates only those who give orders. */
static bool turn_both(struct pty *first, struct pty *second)
{
    pty_type(first, KEY_LEFT_ARROW);
    pty_type(second, KEY_LEFT_ARROW);
    return true;
}

TEST(players_join_a_room_on_another_shard_natively_and_over_ssh_and_stats_then_agree)
{
    struct fleet *fleet = fleet_start();
    struct site site = {fleet->shards[2]};
    site_start_gateway(&site, NULL);
    struct pty *alice =
        fleet_open_terminal(fleet->shards[0], "alice", ARGS("--room", "harbour"), "Players 1/6");
    struct pty *bob = fleet_open_terminal(fleet->shards[1], "bob", NULL, "harbour");
    PTY_STEP(bob, KEY_DOWN_ARROW KEY_DOWN_ARROW "\r", "Players 2/6")

    WAIT_UNTIL(strstr(process_run(site_ssh(&site, "carol", NULL, ARGS("rooms")))->out, "harbour") !=
               NULL)
    struct pty *carol =
        pty_start(100, 30, site_ssh(&site, "carol", ARGS("-t"), ARGS("room", "harbour")));
    WAIT_UNTIL(pty_shows(carol, "Players 3/6") && pty_shows(alice, "Players 3/6"))
    assert_int_equal(fleet_count(fleet->shards[0], "players"), 3);
    assert_string_equal(fleet_ask_redis(fleet, ARGS("keys", "hulldown:ticket:*")), "\n");

    /* One who walks out is rated last. */
    PTY_STEP(alice, "s", "Start anyway")
    PTY_STEP(alice, "1", "Round 1")
    WAIT_UNTIL(pty_shows(bob, "Round 1") || pty_shows(bob, "Round 2"))
    WAIT_UNTIL(pty_shows(alice, "Heading") && pty_shows(carol, "Heading"))
    turn_both(alice, carol);
    pty_type(bob, "\x03");
    WAIT_UNTIL(
        turn_both(alice, carol) &&
        strcmp(shardd_sql(fleet->shards[1], "SELECT count(*) FROM player_stats WHERE rating != 0"),
               "3") == 0)
    shardctl(fleet->shards[0], ARGS("end_match", "harbour"));
    WAIT_UNTIL(pty_shows(carol, "Saved") && fleet_agrees(fleet))
    assert_string_equal(shardd_sql(fleet->shards[2], "SELECT count(*) FROM players"), "3");
    for (int i = 1; i < FLEET_SHARDS; i++) {
        assert_string_equal(shardctl(fleet->shards[i], ARGS("--json", "stats", "carol"))->out,
                            shardctl(fleet->shards[0], ARGS("--json", "stats", "carol"))->out);
    }
}

TEST(a_private_line_and_a_join_cross_shards_and_redis_never_sees_the_line)
{
    struct fleet *fleet = fleet_start();
    struct site site = {fleet->shards[1]};
    site_start_gateway(&site, NULL);
    struct process *monitor = fleet_monitor_redis(fleet);
    struct pty *alice =
        fleet_open_terminal(fleet->shards[0], "alice", ARGS("--room", "harbour"), "Players 1/6");
    struct pty *bob = fleet_open_terminal(fleet->shards[1], "bob", NULL, "Create a room");
    WAIT_UNTIL(fleet_agrees(fleet))
    WAIT_UNTIL(strstr(process_run(site_ssh(&site, "carol", NULL, ARGS("who")))->out, "harbour") !=
               NULL)

    PTY_STEP(bob, "/", "Say: /")
    pty_type(bob, "msg alice buried treasure\r");
    WAIT_UNTIL(pty_shows(alice, "bob: buried treasure"))
    PTY_STEP(bob, "/", "Say: /")
    PTY_STEP(bob, "join alice\r", "Players 2/6")
    assert_int_equal(fleet_count(fleet->shards[0], "players"), 2);

    /* The monitor has printed everything up to a command once it has printed that. */
    fleet_ask_redis(fleet, ARGS("echo", "the end"));
    WAIT_UNTIL(strstr(test_read(monitor->out_path), "the end") != NULL)
    assert_contains(test_read(monitor->out_path), "sealed");
    assert_lacks(test_read(monitor->out_path), "treasure");
}

TEST(of_simultaneous_claims_of_one_name_exactly_one_succeeds)
{
    struct fleet *fleet = fleet_start();
    for (int round = 0; round < 10; round++) {
        const char *name = test_text("name%d", round);
        struct process *tries[FLEET_SHARDS];
        for (int i = 0; i < FLEET_SHARDS; i++) {
            tries[i] = process_start(
                fleet_client(test_text("rival%d", i), fleet->shards[i], name, ARGS("--check")));
        }

        int successes = 0;
        for (int i = 0; i < FLEET_SHARDS; i++) {
            successes += process_wait(tries[i])->status == 0;
        }
        assert_int_equal(successes, 1);
    }
    WAIT_UNTIL(fleet_agrees(fleet))
    assert_string_equal(
        shardd_sql(fleet->shards[1],
                   "SELECT count(*), (SELECT count(*) FROM player_keys) FROM players"),
        "10|10");
}

TEST(a_name_is_online_once_and_its_key_is_sent_to_where_it_is)
{
    struct fleet *fleet = fleet_start();
    struct pty *first =
        fleet_open_terminal(fleet->shards[0], "alice", ARGS("--room", "harbour"), "Players 1/6");
    assert_contains(fleet_check("alice", fleet->shards[1], "alice")->err, "in use");

    fleet_open_terminal(fleet->shards[1], "alice", NULL, "Players 1/6");
    WAIT_UNTIL(pty_shows(first, "somewhere else"))
    assert_int_equal(fleet_count(fleet->shards[1], "players"), 0);
}

TEST(bans_erasures_quick_play_and_drains_reach_across_shards)
{
    struct fleet *fleet = fleet_start();
    struct pty *alice = fleet_open_terminal(fleet->shards[0], "alice", ARGS("--quick"), "Round");
    struct pty *bob = fleet_open_terminal(fleet->shards[1], "Bob-Erased", NULL, "Quick play 1");
    PTY_STEP(bob, "q", "Round")
    assert_int_equal(fleet_count(fleet->shards[0], "players"), 2);

    shardctl(fleet->shards[2], ARGS("ban", "alice", "1h", "cheating"));
    WAIT_UNTIL(pty_shows(alice, "cheating"))
    WAIT_UNTIL(shardctl(fleet->shards[2], ARGS("forget", "bob-erased"))->status == 0)
    WAIT_UNTIL(pty_shows(bob, "erased.") && fleet_agrees(fleet))
    for (int i = 0; i < FLEET_SHARDS; i++) {
        WAIT_UNTIL(strcasestr(shardd_sql(fleet->shards[i], ".dump"), "bob-erased") == NULL)
    }

    fleet_open_terminal(fleet->shards[1], "carol", NULL, "Create a room");
    shardctl(fleet->shards[1], ARGS("drain"));
    assert_int_equal(process_wait(fleet->shards[1]->process)->status, 0);
    WAIT_UNTIL(
        fleet_count(fleet->shards[0], "players") + fleet_count(fleet->shards[2], "players") == 1)
}

TEST(a_shard_upgrades_in_place_inside_a_cluster_and_a_second_with_its_id_is_refused)
{
    struct fleet *fleet = fleet_start();
    fleet_open_terminal(fleet->shards[0], "alice", NULL, "Create a room");
    assert_contains(shardctl(fleet->shards[0], ARGS("upgrade"))->out, "Upgraded");
    fleet_await_joined(fleet->shards[0], FLEET_SHARDS);
    assert_contains(fleet_check("alice", fleet->shards[1], "alice")->err, "in use");

    assert_lacks(shardctl(fleet->shards[0], ARGS("get", "redis"))->out, "word");
    assert_contains(shardctl(fleet->shards[0], ARGS("set", "shard_id", "other"))->err,
                    "start it again");

    const struct shardd *twin = fleet_start_shard(fleet, 9, ARGS("--set", "shard_id=s0"));
    WAIT_UNTIL(strstr(fleet_state_of(twin), "another shard has this shard_id") != NULL)
    const struct shardd *stranger = fleet_start_shard(
        fleet, 8, ARGS("--set", test_text("redis=redis://:guess@127.0.0.1:%s", fleet->port)));
    WAIT_UNTIL(strstr(fleet_state_of(stranger), "wrong password") != NULL)
}

TEST(an_ssh_player_can_be_moved_on_after_their_gateways_shard_has_gone)
{
    struct fleet *fleet = fleet_start();
    struct site site = {fleet->shards[0]};
    site_start_gateway(&site, NULL);
    struct pty *guest = pty_start(100, 30, site_ssh(&site, "guest", ARGS("-t"), NULL));
    WAIT_UNTIL(pty_shows(guest, "Create a room"))
    shardctl(fleet->shards[0], ARGS("drain"));
    process_wait(fleet->shards[0]->process);
    fleet_ask_redis(fleet, ARGS("hdel", "hulldown:shards", "s0"));
    fleet_await_joined(fleet->shards[1], 2);
    fleet_await_joined(fleet->shards[2], 2);

    WAIT_UNTIL(
        fleet_count(fleet->shards[1], "players") + fleet_count(fleet->shards[2], "players") == 1)
    int second = fleet_count(fleet->shards[1], "players") == 1 ? 1 : 2;
    shardctl(fleet->shards[second], ARGS("drain"));
    WAIT_UNTIL(fleet_count(fleet->shards[3 - second], "players") == 1)
}

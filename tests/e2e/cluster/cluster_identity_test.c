/* Names that clash between shards, and players who are erased while theirs is out of the cluster.
 */
#include "tests/support/fleet.h"

#include <signal.h>
#include <string.h>

TEST(one_who_is_online_when_their_name_loses_a_clash_is_told_the_new_one_and_makes_way)
{
    struct shardd *alone = shardd_start(ARGS("--data", test_path("shard3")));
    assert_int_equal(fleet_check("alice", alone, "alice")->status, 0);
    shardd_sql(alone, "UPDATE players SET wins = 7");
    process_stop(alone->process, SIGTERM);

    struct fleet *fleet = fleet_start();
    assert_int_equal(fleet_check("winner", fleet->shards[0], "alice")->status, 0);
    WAIT_UNTIL(fleet_agrees(fleet))

    kill(fleet->redis->pid, SIGSTOP);
    struct shardd *late = fleet_start_shard(fleet, 3, NULL);
    struct pty *loser = fleet_open_terminal(late, "alice", NULL, "wins 7");
    kill(fleet->redis->pid, SIGCONT);
    WAIT_UNTIL(pty_shows(loser, "alice-"))
    assert_int_equal(fleet_count(late, "players"), 0);

    struct pty *winner = pty_start(100, 30, fleet_client("winner", late, "alice", NULL));
    WAIT_UNTIL(pty_shows(winner, "wins 0"))
}

static bool files_hold(const struct shardd *shardd, const char *text)
{
    return process_run(ARGS("grep", "-rqa", "--include=shard.db*", text, shardd->data))->status ==
           0;
}

TEST(an_erasure_with_redis_off_leaves_no_name_behind_and_reaches_the_others_with_its_ban)
{
    struct fleet *fleet = fleet_start();
    assert_int_equal(fleet_check("troll", fleet->shards[0], "rumpel")->status, 0);
    assert_int_equal(
        shardctl(fleet->shards[0], ARGS("ban", "rumpel", "1h", "rumpel cheats"))->status, 0);
    WAIT_UNTIL(fleet_agrees(fleet))

    process_stop(fleet->shards[0]->process, SIGTERM);
    struct shardd *apart = shardd_start(ARGS("--data", test_path("shard0")));
    assert_int_equal(fleet_check("other", apart, "stiltskin")->status, 0);
    assert_true(files_hold(apart, "rumpel") && files_hold(apart, "stiltskin"));
    assert_int_equal(shardctl(apart, ARGS("forget", "rumpel"))->status, 0);
    assert_int_equal(shardctl(apart, ARGS("forget", "stiltskin"))->status, 0);
    WAIT_UNTIL(!files_hold(apart, "rumpel") && !files_hold(apart, "stiltskin"))

    process_stop(apart->process, SIGTERM);
    fleet->shards[0] = fleet_start_shard(fleet, 0, NULL);
    WAIT_UNTIL(fleet_agrees(fleet))
    for (int i = 0; i < FLEET_SHARDS; i++) {
        WAIT_UNTIL(!files_hold(fleet->shards[i], "rumpel"))
        assert_string_equal(shardd_sql(fleet->shards[i], "SELECT count(*) FROM players"), "0");
        assert_contains(fleet_check("troll", fleet->shards[i], "angel")->err, "banned");
    }
}

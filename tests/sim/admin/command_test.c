/* Commands that an admin didn't mean: misspelled ones, and a drain that is called off. */
#include "shardd/admin/command_table.h"
#include "tests/support/admin.h"
#include "tests/support/peer.h"

static const char *const harmful[] = {"stop",   "restart",   "drain",      "exit",    "upgrade",
                                      "kick",   "end_match", "close_room", "ban",     "unban",
                                      "forget", "restore",   "reset_keys", "new_key", "unmute"};

static const char *refusal_of(const char *word)
{
    struct invocation *invocation = test_alloc(sizeof *invocation);
    assert_false(command_parse(invocation, &word, 1));
    return invocation->error.text;
}

static void assert_suggests_no_harm(const char *word)
{
    const char *refusal = refusal_of(word);
    for (int i = 0; i < COUNT_OF(harmful); i++) {
        assert_lacks(refusal, test_text("mean '%s'", harmful[i]));
    }
}

TEST(a_misspelled_command_never_suggests_one_that_stops_or_erases)
{
    for (int i = 0; i < COUNT_OF(harmful); i++) {
        assert_suggests_no_harm(test_text("%sx", harmful[i]));
    }
    assert_suggests_no_harm("list");
    assert_suggests_no_harm("edit");
    assert_contains(refusal_of("plyers"), "did you mean 'players'");
    assert_contains(refusal_of("max_player"), "did you mean 'max_players'");
}

TEST(a_match_with_no_last_round_plays_on_when_a_drain_is_called_off)
{
    struct rig *rig = rig_new("rounds=0 time_per_round=5");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    rig_command(rig, "drain");
    rig_run(rig, 1000);
    rig_command(rig, "start");

    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 3)
    assert_int_equal(rig->shard->rooms.match_count, 1);

    rig_command(rig, "drain");
    RUN_UNTIL(rig, rig->shard->context.stage == SHARD_STOPPED)
}

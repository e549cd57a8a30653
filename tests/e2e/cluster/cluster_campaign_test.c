/* One war on three real shards. */
#include <signal.h>

#include "tests/support/fleet.h"
#include "tests/support/war.h"

/* Returns a shard's flags, by which every region is won as quickly as Old Mill. */
static const char *const *with_quick_battles(void)
{
    static const char *const edits[][2] = {
        {"battlefield = sea", "battlefield = old-mill"},
        {"battlefield = three-bridges", "battlefield = old-mill"},
        {"\nislands", "\n# islands"},
        {"\ncoastlines", "\n# coastlines"},
        {"\nvolcanoes", "\n# volcanoes"},
    };
    const char *campaign = "mod/expansion/campaign.txt";
    test_write(campaign, test_read(ASSETS_DIR "/expansion/campaign.txt"));
    for (int i = 0; i < COUNT_OF(edits); i++) {
        while (strstr(test_read(test_path(campaign)), edits[i][0]) != NULL) {
            test_edit(campaign, edits[i][0], edits[i][1]);
        }
    }
    return args_join(test_quick_win_flags(), ARGS("--set", "reconnect_grace=0"));
}

/* None can be while Redis is down. */
static void claim_name(const struct shardd *shardd, const char *name)
{
    const char *const *check = fleet_client(name, shardd, name, ARGS("--fetch-assets", "--check"));
    assert_int_equal(process_run(check)->status, 0);
}

/* A battle counts only for one who has given an order. */
static struct pty *enter_battle(const struct shardd *shardd, const char *name)
{
    struct pty *pty = fleet_open_terminal(shardd, name, ARGS("--fetch-assets", "--war"), "Heading");
    pty_type(pty, KEY_LEFT_ARROW);
    return pty;
}

static bool has_moves(const struct shardd *shardd, int count)
{
    return strtol(shardd_sql(shardd, "SELECT count(*) FROM war_moves"), NULL, 10) == count;
}

static void leave_at_move(struct pty *pty, const struct shardd *shardd, int count)
{
    WAIT_UNTIL(has_moves(shardd, count))
    process_stop(pty->process, SIGTERM);
}

static bool agree_on_war(const struct fleet *fleet, int move_count)
{
    const json_t *first = shardctl_json(fleet->shards[0], ARGS("war"));
    for (int i = 0; i < FLEET_SHARDS; i++) {
        if (!has_moves(fleet->shards[i], move_count) ||
            !json_equal(shardctl_json(fleet->shards[i], ARGS("war")), first)) {
            return false;
        }
    }
    return fleet_agrees(fleet);
}

TEST(three_shards_agree_on_the_map_after_redis_is_lost_and_rebuilt_in_mid_season)
{
    struct fleet *fleet = fleet_start_with(with_quick_battles());
    struct shardd **shards = fleet->shards;
    claim_name(shards[1], "bob");
    claim_name(shards[2], "carol");
    leave_at_move(enter_battle(shards[0], "alice"), shards[0], 1);
    WAIT_UNTIL(agree_on_war(fleet, 1))

    process_stop(fleet->redis, SIGKILL);
    WAIT_UNTIL(strstr(fleet_state_of(shards[1]), "down") != NULL &&
               strstr(fleet_state_of(shards[2]), "down") != NULL)
    struct pty *bob = enter_battle(shards[1], "bob");
    struct pty *carol = enter_battle(shards[2], "carol");
    leave_at_move(bob, shards[1], 2);
    leave_at_move(carol, shards[2], 2);
    assert_true(has_moves(shards[0], 1));

    fleet_start_redis(fleet);
    WAIT_UNTIL(agree_on_war(fleet, 3))
    leave_at_move(enter_battle(shards[0], "alice"), shards[0], 4);
    WAIT_UNTIL(agree_on_war(fleet, 4))
    assert_string_equal(shardd_sql(shards[2], "SELECT sum(battles) FROM war_merits"), "4");
    assert_string_equal(
        shardd_sql(shards[2], "SELECT count(DISTINCT map ->> 'regions') FROM war_moves"), "4");
}

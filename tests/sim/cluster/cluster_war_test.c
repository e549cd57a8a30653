/* The war's moves across shards around a fake Redis, in the cases that a storm seldom reaches. */
#include "base/clock.h"
#include "tests/sim/cluster_storm/faults.h"
#include "tests/sim/cluster_storm/war_invariants.h"
#include "tests/support/admin.h"
#include "tests/support/war.h"

enum {
    SHARED_WITHIN_MS = 4000
};

static struct community *open_cluster(void)
{
    struct community *community = community_open_sized(1, 2);
    community_run(community, SHARED_WITHIN_MS);
    return community;
}

/* Stores a win between people, as the end of a battle does. */
static void win(struct node *node, const char *region, int winner)
{
    struct shard *shard = node->rig->shard;
    struct stake stake = war_stake_in(&shard->war, test_region(region));
    struct move_record record = war_move_record(&shard->context, test_catalog(), &stake);
    record.move.winner = winner;
    TEXT_FORMAT(record.match, "%lld", (long long)node->rig->now_ms);

    assert_int_not_equal(war_make_move(store_database(node->rig->store), &record).id, 0);
    war_note_change(&shard->war);
    community_run(node->rig->context, MS_PER_S);
}

static int hold_on(const struct node *node, const char *region)
{
    return war_present_map(&node->rig->shard->war).holds[test_region(region)];
}

static void skip_day(struct community *community)
{
    community_skip_day(community);
    for (int i = 0; i < community->node_count; i++) {
        war_note_change(&community->nodes[i].rig->shard->war);
    }
    community_run(community, SHARED_WITHIN_MS);
}

static void reunite(struct community *community)
{
    faults_clear(community);
    community_run(community, 3 * SHARED_WITHIN_MS);
    war_invariants_check(community);
}

TEST(a_battle_counts_at_once_without_redis_and_then_in_the_order_of_the_log)
{
    struct community *community = open_cluster();
    struct node *cut_off = &community->nodes[1];
    redis_link_break(&cut_off->link, INT32_MAX, false);
    win(cut_off, "long-acre", ZEPHYR);
    assert_int_equal(hold_on(cut_off, "long-acre"), 85);

    win(&community->nodes[0], "long-acre", GRANITE);
    win(&community->nodes[0], "long-acre", GRANITE);
    reunite(community);

    /* It fell, and was taken back. In the other order its hold would be 15. */
    assert_int_equal(hold_on(cut_off, "long-acre"), 25);
}

TEST(a_lone_shards_past_becomes_the_war_of_a_cluster_that_has_none)
{
    struct community *community = open_cluster();
    struct node *lone = community_add_lone_node(community);
    win(lone, "long-acre", GRANITE);
    skip_day(community);
    win(lone, "millwater", ZEPHYR);
    reunite(community);

    const struct situation *situation = &community->nodes[0].rig->shard->war.situation;
    assert_int_equal(situation->season, 2);
    assert_int_equal(situation->last_winner, GRANITE);
    assert_int_equal(hold_on(&community->nodes[0], "millwater"), 15);
}

TEST(a_lone_shards_old_season_is_not_taken_for_the_next_of_the_cluster)
{
    struct community *community = open_cluster();
    struct node *lone = community_add_lone_node(community);
    for (int season = 1; season <= 3; season++) {
        win(lone, "long-acre", GRANITE);
        skip_day(community);
    }
    skip_day(community);
    win(&community->nodes[0], "millwater", ZEPHYR);
    skip_day(community);
    reunite(community);

    assert_int_equal(lone->rig->shard->war.situation.season, 2);
    assert_int_equal(lone->rig->shard->war.situation.last_winner, ZEPHYR);
}

TEST(a_shard_that_never_reached_redis_shares_the_battles_that_it_then_fought_without)
{
    struct community *community = open_cluster();
    struct node *node = community_add_node(community);
    redis_link_break(&node->link, INT32_MAX, false);
    assert_lacks(rig_command(node->rig, "reserve flagship"), "error");
    node_part(node);
    win(node, "long-acre", GRANITE);
    reunite(community);
    assert_int_equal(hold_on(&community->nodes[0], "long-acre"), 15);
}

TEST(an_upgraded_shard_shows_the_war_that_it_logged_unread)
{
    struct community *community = open_cluster();
    struct node *old = &community->nodes[1];
    win(&community->nodes[0], "long-acre", GRANITE);

    /* As the first release would have left its database. */
    assert_true(sql_script(&old->rig->reader,
                           "DELETE FROM war_moves; UPDATE cluster_row_progress SET place = 0"));
    node_upgrade(old, 0);
    reunite(community);
    assert_int_equal(hold_on(old, "long-acre"), 15);
}

/* Visits and the details of rounds, across shards around a fake Redis. */
#include "base/clock.h"
#include "tests/sim/cluster_storm/community.h"
#include "tests/support/records.h"

enum {
    SHARED_WITHIN_MS = 4000
};

static struct community *open_cluster(void)
{
    struct community *community = community_open_sized(1, 2);
    community_run(community, SHARED_WITHIN_MS);
    return community;
}

static void assert_everywhere(struct community *community, const char *query, const char *rows)
{
    community_run(community, SHARED_WITHIN_MS);
    for (int i = 0; i < community->node_count; i++) {
        assert_string_equal(test_rows(&community->nodes[i].rig->reader, query), rows);
    }
}

static struct peer *come(struct node *node, const char *name)
{
    struct peer *peer = rig_add(node->rig, name);
    peer->config.addresses.addresses[0] = node->rig->address;
    peer_connect(peer);
    community_run(node->rig->context, SHARED_WITHIN_MS);
    assert_non_null(peer_player(peer));
    return peer;
}

TEST(every_shard_has_every_visit_and_the_peak_of_the_whole_cluster)
{
    struct community *community = open_cluster();
    struct peer *alice = come(&community->nodes[0], "alice");
    come(&community->nodes[1], "bob");
    peer_quit(alice);
    assert_everywhere(community, "SELECT name, seconds > 0 FROM player_visits ORDER BY name",
                      "alice|1\nbob|\n");
    assert_everywhere(
        community, "SELECT players, peak, newcomers FROM activity WHERE length > 3600", "2|2|2\n");
}

TEST(compaction_takes_visits_out_of_the_log_and_leaves_them_in_the_databases)
{
    static const char logged[] =
        "SELECT count(*) FROM cluster_log WHERE subject LIKE"
        " 'row:visits:%' || (SELECT uid FROM players WHERE name = 'alice') || '%'";
    struct community *community = open_cluster();
    peer_quit(come(&community->nodes[0], "alice"));
    assert_everywhere(community, logged, "1\n");

    community_compact_often(community);
    for (int i = 0; i < 40 && rig_sql(community->nodes[0].rig, logged) > 0; i++) {
        peer_quit(come(&community->nodes[i % 2], test_text("p%d", i)));
    }
    assert_everywhere(community, logged, "0\n");
    assert_everywhere(community, "SELECT count(*) FROM player_visits WHERE name = 'alice'", "1\n");
}

TEST(a_rounds_details_reach_every_shard)
{
    struct community *community = open_cluster();
    come(&community->nodes[0], "alice");
    come(&community->nodes[0], "bob");
    struct round_result *result = test_duel(TEST_MONDAY_S, 1);
    TEXT_COPY(result->playlist, "war");
    TEXT_COPY(result->season, "cafe/2");
    assert_true(results_save(store_database(community->nodes[0].rig->store), result));

    assert_everywhere(
        community, "SELECT map, playlist, vehicle, seat, faction FROM round_results ORDER BY name",
        "steppe|war|light|driver|granite\nsteppe|war|heavy|driver|zephyr\n");
    assert_everywhere(community, "SELECT sample, wins FROM balance WHERE kind = 'map'", "1|0\n");
    assert_everywhere(community,
                      "SELECT count(*) FROM leader_totals WHERE period = 'season:cafe/2'", "2\n");
}

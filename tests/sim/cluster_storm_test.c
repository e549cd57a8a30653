/* Each seed is a test of its own: a cluster is played on while it fails, and then left to settle.
 * HULLDOWN_SEEDS=FIRST-LAST runs others than the usual few. */
#include "tests/sim/cluster_storm/faults.h"
#include "tests/sim/cluster_storm/invariants.h"
#include "tests/sim/cluster_storm/people.h"
#include "tests/support/admin.h"
#include "tests/support/seeds.h"

enum {
    USUAL_SEEDS = 10,
    STEP_MS = 50,
    STORM_MS = 60000,
    COMMAND_EVERY_MS = 1500,
    SETTLES_WITHIN_MS = 40000,
    /* Long enough for Redis to have dropped what it keeps for a while. */
    CALM_MS = 9000,
};

static void play_through_faults(struct community *community)
{
    int fault_every_ms = community_roll(community, 700, 4000);
    for (int ms = 0; ms < STORM_MS; ms += STEP_MS) {
        if (community_one_in(community, fault_every_ms / STEP_MS)) {
            faults_strike(community);
        }
        if (community_one_in(community, COMMAND_EVERY_MS / STEP_MS)) {
            people_moderate(community);
        }
        people_play(community);
        community_run(community, STEP_MS);
        invariants_check_players(community);
    }
}

static bool is_at_rest(const struct community *community)
{
    for (int i = 0; i < community->node_count; i++) {
        const struct shard *shard = community->nodes[i].rig->shard;
        struct cluster_status status = cluster_status(shard->cluster);
        if (strcmp(status.words, "ok") != 0 || status.unshared_changes > 0 ||
            shard->players.count > 0 || shard->rooms.match_count > 0) {
            return false;
        }
    }
    return true;
}

static void settle(struct community *community)
{
    faults_clear(community);
    for (int i = 0; i < PEOPLE; i++) {
        struct peer *peer = community->people[i].peer;
        if (peer->client != NULL) {
            client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
        }
    }

    int calm_ms = 0;
    for (int ms = 0; calm_ms < CALM_MS; ms += STEP_MS) {
        community_run(community, STEP_MS);
        calm_ms = is_at_rest(community) ? calm_ms + STEP_MS : 0;
        if (calm_ms == 0 && ms > SETTLES_WITHIN_MS) {
            fail_msg("the cluster never came to rest");
        }
    }
}

static void run_storm(uint64_t seed)
{
    struct community *community = community_open(seed);
    play_through_faults(community);
    settle(community);
    invariants_check_databases(community);
}

static void run_seed(void **state)
{
    run_storm(seeds_current(state));
}

static void command(struct node *node, const char *typed)
{
    assert_lacks(rig_command(node->rig, typed), "error");
}

static void register_name(struct community *community, int person, const struct node *node)
{
    struct peer *peer = community->people[person].peer;
    TEXT_COPY(peer->config.name, "alice");
    peer->config.addresses.addresses[0] = node->rig->address;
    peer_connect(peer);
    while (node_query(node, "SELECT uid FROM players")[0] == '\0') {
        assert_true(peer->client->stage != CLIENT_CLOSED);
        community_run(community, 1);
    }
}

TEST(a_ban_that_crosses_an_erasure_holds_everywhere_without_the_name)
{
    struct community *community = community_open(1);
    register_name(community, 0, &community->nodes[0]);
    community_run(community, 1000);

    redis_link_break(&community->nodes[0].link, 3000, false);
    command(&community->nodes[0], "forget alice");
    command(&community->nodes[1], "ban alice");
    settle(community);
    invariants_check_databases(community);
    assert_contains(node_query(&community->nodes[0], "SELECT target FROM sanctions"), "erased:");
    assert_lacks(node_query(&community->nodes[0], "SELECT * FROM cluster_log"), "alice");
}

TEST(a_name_that_lost_a_clash_is_the_same_on_the_shard_that_erased_the_winner)
{
    struct community *community = community_open(1);
    struct node *winner = &community->nodes[0];
    struct node *loser = &community->nodes[1];
    register_name(community, 1, loser);
    redis_link_break(&loser->link, 60000, false);
    community_run(community, 9000);
    register_name(community, 0, winner);
    community_run(community, 1000);

    redis_link_break(&winner->link, 3000, false);
    command(winner, "forget alice");
    loser->link.down_until_ms = 0;
    community_run(community, 2000);
    settle(community);
    invariants_check_databases(community);
    assert_contains(node_query(winner, "SELECT name FROM players"), "alice-");
}

TEST(a_login_that_is_about_to_wait_for_redis_outlives_an_upgrade)
{
    struct community *community = community_open(1);
    struct node *node = &community->nodes[0];
    struct peer *peer = community->people[0].peer;
    TEXT_COPY(peer->config.name, "newcomer");
    peer_connect(peer);
    RUN_UNTIL(node->rig, node->rig->shard->logins.pending > 0)

    node_upgrade(node, 0);
    assert_int_equal(TAILQ_FIRST(&node->rig->shard->sessions.all)->stage, SESSION_CLOSING);
    community_run(community, 4000);
    assert_int_equal(peer->client->stage, CLIENT_ONLINE);
}

__attribute__((constructor)) static void register_seeds(void)
{
    seeds_register(USUAL_SEEDS, run_seed);
}

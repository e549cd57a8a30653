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

static int roll_moment_ms(struct community *community, int first_ms, int last_ms)
{
    return STEP_MS * community_roll(community, first_ms / STEP_MS, last_ms / STEP_MS);
}

/* When a season's time runs out, and when a shard is without Redis. */
struct war_plan {
    int deadline_ms;
    struct node *outsider;
    int parting_ms;
    int rejoining_ms;
};

static struct war_plan plan_war(struct community *community)
{
    struct war_plan plan = {.deadline_ms = roll_moment_ms(community, 0, 2 * STORM_MS)};
    bool is_lone = community->node_count < MAX_NODES && community_one_in(community, 2);
    plan.outsider = is_lone ? community_add_lone_node(community) : community_any_node(community);
    plan.parting_ms = is_lone ? 0 : roll_moment_ms(community, STORM_MS / 10, STORM_MS);
    plan.rejoining_ms = roll_moment_ms(community, plan.parting_ms, plan.parting_ms + STORM_MS);
    return plan;
}

static void follow_plan(struct community *community, const struct war_plan *plan, int ms)
{
    if (ms == plan->deadline_ms) {
        community_skip_day(community);
    }
    if (ms == plan->parting_ms && !plan->outsider->is_apart) {
        node_part(plan->outsider);
    }
    if (ms == plan->rejoining_ms) {
        node_rejoin(plan->outsider);
    }
}

static void play_through_faults(struct community *community, bool ages, bool has_war)
{
    struct war_plan plan = has_war ? plan_war(community) : (struct war_plan){0};
    int fault_every_ms = community_roll(community, 700, 4000);
    int absence_ms = ages ? roll_moment_ms(community, 0, STORM_MS / 2) : -1;
    int joining_ms = ages ? roll_moment_ms(community, 0, STORM_MS) : -1;
    for (int ms = 0; ms < STORM_MS; ms += STEP_MS) {
        if (has_war) {
            follow_plan(community, &plan, ms);
        }
        if (ms == absence_ms) {
            faults_begin_absence(community);
        }
        if (ms == joining_ms && community->node_count < MAX_NODES) {
            community_add_node(community);
        }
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

/* With an even seed the cluster also ages: logs are compacted, and shards stay away or join late.
 * Two seeds in three have a war. */
static void run_storm(uint64_t seed)
{
    bool ages = seed % 2 == 0;
    struct community *community = community_open_sized(seed, ages ? 2 + (int)(seed / 2 % 2) : 0);
    if (ages) {
        community_compact_often(community);
    }
    bool has_war = seed % 3 != 1;
    if (has_war) {
        community_hasten_war(community);
    }
    play_through_faults(community, ages, has_war);
    settle(community);
    if (ages && community->node_count < MAX_NODES) {
        community_add_node(community);
        settle(community);
    }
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

TEST(a_sanction_follows_a_rename_that_loses_a_clash)
{
    struct community *community = community_open(1);
    struct node *winner = &community->nodes[0];
    struct node *loser = &community->nodes[1];
    register_name(community, 0, loser);
    command(loser, "mute alice");
    community_run(community, 1000);

    struct peer *bob = community->people[1].peer;
    loser->link.delay_ms = 900;
    community_run(community, 300);
    TEXT_COPY(bob->config.name, "bob");
    peer_connect(bob);
    while (rig_sql(winner->rig, "SELECT count(*) FROM cluster_ratings") < 2) {
        assert_true(bob->client->stage != CLIENT_CLOSED);
        community_run(community, 1);
    }
    command(loser, "rename alice bob");

    settle(community);
    invariants_check_databases(community);
    assert_contains(node_query(winner, "SELECT target FROM sanctions"), "name:bob-");
    assert_int_equal(rig_sql(winner->rig, "SELECT count(*) FROM sanctions"), 1);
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

static void play_calmly(struct community *community, int duration_ms)
{
    for (int ms = 0; ms < duration_ms; ms += STEP_MS) {
        people_play(community);
        community_run(community, STEP_MS);
    }
}

static int64_t floor_of(const struct node *node)
{
    return rig_sql(node->rig, "SELECT floor FROM cluster_compaction");
}

static int64_t horizon_of(const struct node *node)
{
    return rig_sql(node->rig, "SELECT horizon FROM cluster_compaction");
}

static int64_t last_index_of(const struct node *node)
{
    return rig_sql(node->rig, "SELECT max(place) FROM cluster_log");
}

/* Adds entries that replace each other, until the condition holds. */
#define CHURN_UNTIL(community, condition)                  \
    for (int turn = 0; !(condition); turn++) {             \
        assert_true(turn < 400);                           \
        command(&(community)->nodes[0], "mute spammer");   \
        command(&(community)->nodes[0], "unmute spammer"); \
        community_run(community, 200);                     \
    }

static struct community *open_old_cluster(void)
{
    struct community *community = community_open_sized(1, 2);
    community_compact_often(community);
    CHURN_UNTIL(community, floor_of(&community->nodes[1]) > 0)
    return community;
}

TEST(a_new_shard_is_built_from_a_log_without_its_old_rounds)
{
    struct community *community = open_old_cluster();
    struct node *elder = &community->nodes[0];
    play_calmly(community, 15000);
    settle(community);
    int64_t played_index = last_index_of(elder);
    CHURN_UNTIL(community, floor_of(elder) > played_index && floor_of(elder + 1) > played_index)
    community_run(community, 1000);
    assert_int_equal(rig_sql(elder->rig, "SELECT count(*) FROM cluster_log WHERE kind = 'round'"),
                     0);
    assert_int_equal(rig_sql(elder->rig, "SELECT count(*) FROM cluster_log, cluster_compaction"
                                         " WHERE kind = 'sanction' AND place < floor - 3"),
                     0);
    assert_true(rig_sql(elder->rig, "SELECT count(*) FROM cluster_log") < last_index_of(elder));

    fake_redis_flush(&community->redis);
    struct node *newcomer = community_add_node(community);
    settle(community);
    invariants_check_databases(community);
    assert_int_equal(rig_sql(newcomer->rig, "SELECT count(*) FROM rounds"), 0);
    assert_true(rig_sql(newcomer->rig, "SELECT sum(rounds) FROM players") > 0);
}

TEST(a_shard_that_returns_to_a_compacted_log_learns_what_went_and_keeps_its_own_changes)
{
    struct community *community = open_old_cluster();
    struct node *elder = &community->nodes[0];
    struct node *absent = &community->nodes[1];
    register_name(community, 0, elder);
    command(elder, "ban bob");
    command(elder, "reserve flagship");
    community_run(community, 1000);

    redis_link_break(&absent->link, INT32_MAX, false);
    command(absent, "ban carol");
    command(elder, "forget alice");
    command(elder, "unban bob");
    command(elder, "unreserve flagship");
    community_run(community, 1000);
    int64_t changed_index = last_index_of(elder);
    CHURN_UNTIL(community, horizon_of(elder) > changed_index)
    assert_true(floor_of(elder) < last_index_of(absent));

    settle(community);
    invariants_check_databases(community);
    assert_string_equal(node_query(absent, "SELECT target FROM sanctions UNION SELECT name"
                                           " FROM players UNION SELECT name FROM reserved_names"),
                        "name:carol");
}

static bool has_unconfirmed_round(const struct node *sender, const struct node *other)
{
    const char *id =
        node_query(sender, "SELECT id FROM cluster_outbox WHERE kind = 'round' LIMIT 1");
    return id[0] != '\0' &&
           rig_sql(other->rig, test_text("SELECT count(*) FROM cluster_log WHERE id = '%s'", id)) >
               0;
}

TEST(a_round_that_was_folded_before_its_shard_heard_back_counts_once)
{
    struct community *community = open_old_cluster();
    struct node *elder = &community->nodes[0];
    struct node *absent = &community->nodes[1];
    absent->link.delay_ms = 300;
    for (int ms = 0; !has_unconfirmed_round(absent, elder); ms += STEP_MS) {
        assert_true(ms < STORM_MS);
        play_calmly(community, STEP_MS);
    }

    redis_link_break(&absent->link, INT32_MAX, false);
    play_calmly(community, 10000);
    int64_t played_index = last_index_of(elder);
    CHURN_UNTIL(community, horizon_of(elder) > played_index)
    settle(community);
    invariants_check_databases(community);
}

TEST(a_shard_that_the_others_gave_up_on_stays_out_and_says_why)
{
    struct community *community = open_old_cluster();
    struct node *elder = &community->nodes[0];
    struct node *absent = &community->nodes[1];
    community->retention.absence_s = 12;
    community_compact_often(community);
    redis_link_break(&absent->link, INT32_MAX, false);
    command(absent, "ban carol");
    CHURN_UNTIL(community, floor_of(elder) > last_index_of(absent))

    int64_t index = last_index_of(absent);
    faults_clear(community);
    community_run(community, 3000);
    assert_contains(cluster_status(absent->rig->shard->cluster).words, "further behind");
    assert_int_equal(last_index_of(absent), index);
    assert_lacks(node_query(elder, "SELECT target FROM sanctions"), "carol");
}

TEST(a_shard_that_began_a_log_of_its_own_joins_a_compacted_one)
{
    struct community *community = open_old_cluster();
    CHURN_UNTIL(community,
                floor_of(&community->nodes[0]) > 10 && floor_of(&community->nodes[1]) > 10)
    redis_link_break(&community->nodes[0].link, INT32_MAX, false);
    redis_link_break(&community->nodes[1].link, INT32_MAX, false);
    fake_redis_flush(&community->redis);
    struct node *newcomer = community_add_node(community);
    command(newcomer, "ban carol");
    community_run(community, 4000);
    assert_true(last_index_of(newcomer) > 0);

    settle(community);
    invariants_check_databases(community);
    assert_contains(node_query(&community->nodes[0], "SELECT target FROM sanctions"), "carol");
}

TEST(nothing_is_folded_while_a_shard_that_makes_no_mark_may_return)
{
    struct community *community = community_open_sized(1, 2);
    struct node *elder = &community->nodes[0];
    community_run(community, 3000);
    redis_link_break(&community->nodes[1].link, INT32_MAX, false);
    community_compact_often(community);
    CHURN_UNTIL(community, rig_sql(elder->rig, "SELECT max(needs) FROM cluster_marks") > 50)
    assert_int_equal(horizon_of(elder), 0);

    faults_clear(community);
    CHURN_UNTIL(community, horizon_of(elder) > 0)
}

static int64_t idle_bytes(struct community *community)
{
    community_run(community, 15000);
    int64_t before = community->nodes[0].link.bytes;
    community_run(community, 5000);
    return community->nodes[0].link.bytes - before;
}

TEST(an_idle_shards_traffic_does_not_grow_with_the_others)
{
    struct community *community = community_open_sized(1, 1);
    int64_t alone = idle_bytes(community);
    while (community->node_count < MAX_NODES) {
        community_add_node(community);
    }
    assert_between(idle_bytes(community), 0.9 * (double)alone, 1.1 * (double)alone);
}

__attribute__((constructor)) static void register_seeds(void)
{
    seeds_register(USUAL_SEEDS, run_seed);
}

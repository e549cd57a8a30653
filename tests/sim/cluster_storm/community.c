#include "tests/sim/cluster_storm/community.h"

#include <sodium.h>

#include "base/clock.h"
#include "room/sim/arena/random.h"
#include "shardd/cluster/log/cluster_log.h"

enum {
    REGIONS_CEDED = 5
};

int community_roll(struct community *community, int low, int high)
{
    return low + (int)(random_next(&community->random) % (uint64_t)(high - low + 1));
}

bool community_one_in(struct community *community, int count)
{
    return community_roll(community, 1, count) == 1;
}

struct node *community_any_node(struct community *community)
{
    return &community->nodes[community_roll(community, 0, community->node_count - 1)];
}

int64_t community_now_ms(const struct community *community)
{
    return community->nodes[0].rig->now_ms;
}

/* SQLite's own would make a seed's uids differ from run to run. */
static void seeded_blob(sqlite3_context *context, int count, sqlite3_value **values)
{
    int size = sqlite3_value_int(values[0]);
    void *bytes = sqlite3_malloc(size);
    randombytes_buf(bytes, (size_t)size);
    sqlite3_result_blob(context, bytes, size, sqlite3_free);
}

static void seed_database(struct node *node)
{
    sqlite3_create_function(store_database(node->rig->store)->handle, "randomblob", 1,
                            SQLITE_UTF8 | SQLITE_INNOCUOUS, NULL, seeded_blob, NULL, NULL);
}

static void load_assets(struct node *node)
{
    struct error error;
    struct rig *rig = node->rig;
    const struct community *community = rig->context;
    if (community->assets != NULL) {
        rig->assets = community->assets;
        rig->catalog = community->catalog;
        assert_true(rig->controls.reload(&rig->controls, &error));
    }
}

static void join(struct node *node)
{
    struct error error;
    node->rig->shard->context.now_ms = node->rig->now_ms;
    cluster_set_retention(node->rig->shard->cluster,
                          &((struct community *)node->rig->context)->retention);
    if (!cluster_start(node->rig->shard->cluster, node->is_apart ? NULL : &node->link.port,
                       &error)) {
        fail_msg("%s", error.text);
    }
}

static void open_node(struct community *community, int number)
{
    struct node *node = &community->nodes[number];
    const char *settings = test_text("programs_anywhere=true "
                                     "shard_id=s%d quick_wait=1 rounds=3 time_per_round=2 "
                                     "freeze_time=0 record_replays=false max_per_address=0 "
                                     "reconnect_grace=3 season_days=1",
                                     number);
    node->rig =
        rig_open(settings, random_next(&community->random), test_path(test_text("s%d.db", number)));
    node->rig->context = community;
    if (number > 0) {
        rig_link(community->nodes[0].rig, node->rig);
        node->rig->wall_offset_s = community->nodes[0].rig->wall_offset_s;
    }

    load_assets(node);
    seed_database(node);
    redis_link_init(&node->link, &community->redis, &node->rig->now_ms);
    address_format(&node->rig->address, node->link.port.address);
    join(node);
}

static void close_community(void *thing)
{
    struct community *community = thing;
    for (int i = 0; i < community->node_count; i++) {
        redis_link_break(&community->nodes[i].link, INT32_MAX, false);
    }
    for (int i = community->node_count - 1; i >= 0; i--) {
        if (community->nodes[i].rig->shard->context.stage <= SHARD_DRAINING) {
            rig_kill(community->nodes[i].rig);
        }
        rig_close(community->nodes[i].rig);
    }
    fake_redis_close(&community->redis);
    catalog_free(community->catalog);
    json_decref(community->rounds);
    json_decref(community->erasures);
}

struct community *community_open_sized(uint64_t seed, int node_count)
{
    struct community *community = test_alloc(sizeof *community);
    *community = (struct community){.random = seed,
                                    .rounds = json_array(),
                                    .erasures = json_object(),
                                    .retention = usual_log_retention};
    fake_redis_open(&community->redis);
    community->node_count = node_count > 0 ? node_count : community_roll(community, 2, MAX_NODES);
    for (int i = 0; i < community->node_count; i++) {
        open_node(community, i);
    }
    for (int i = 0; i < PEOPLE; i++) {
        community->people[i].peer = rig_add(community->nodes[0].rig, "");
    }
    test_defer(close_community, community);
    return community;
}

struct community *community_open(uint64_t seed)
{
    return community_open_sized(seed, 0);
}

void community_compact_often(struct community *community)
{
    community->retention.whole_entries = 24;
    community->retention.whole_s = 4;
    for (int i = 0; i < community->node_count; i++) {
        cluster_set_retention(community->nodes[i].rig->shard->cluster, &community->retention);
    }
}

void community_hasten_war(struct community *community)
{
    static const char campaign[] = "assets/expansion/campaign.txt";
    community->assets = test_copy_assets("assets");
    test_edit(campaign, "battle_time = 300", "battle_time = 2");
    test_edit(campaign, "win = 35", "win = 100");
    test_edit(campaign, "win_against_bots = 20", "win_against_bots = 60");
    test_edit(campaign, "daily_against_bots = 120", "daily_against_bots = 1000");
    for (int i = 0; i < REGIONS_CEDED; i++) {
        test_edit(campaign, "owner = zephyr\nbattlefield", "owner = granite\nbattlefield");
    }

    struct error error;
    community->catalog = catalog_load(community->assets, "", &error);
    if (community->catalog == NULL) {
        fail_msg("%s", error.text);
    }

    /* The players have them too. */
    struct library *library = &community->nodes[0].rig->library;
    library_close(library);
    assert_true(library_open(library, community->assets, &error));
    for (int i = 0; i < community->node_count; i++) {
        load_assets(&community->nodes[i]);
    }
}

void community_skip_day(struct community *community)
{
    for (int i = 0; i < community->node_count; i++) {
        community->nodes[i].rig->wall_offset_s += S_PER_DAY;
    }
}

struct node *community_add_node(struct community *community)
{
    assert_true(community->node_count < MAX_NODES);
    open_node(community, community->node_count);
    return &community->nodes[community->node_count++];
}

struct node *community_add_lone_node(struct community *community)
{
    assert_true(community->node_count < MAX_NODES);
    community->nodes[community->node_count] = (struct node){.is_apart = true, .is_lone = true};
    return community_add_node(community);
}

void community_run(struct community *community, int ms)
{
    for (; ms > 0; ms--) {
        for (int i = 0; i < community->node_count; i++) {
            struct node *node = &community->nodes[i];
            node->rig->is_down = node->rig->now_ms < node->returns_ms;
            redis_link_advance(&node->link);
        }
        rig_run(community->nodes[0].rig, 1);
    }
}

/* Long enough that the old process asks nothing more. */
static void hang_up(struct node *node)
{
    redis_link_break(&node->link, 100, true);
}

void node_upgrade(struct node *node, int pause_ms)
{
    hang_up(node);
    rig_upgrade(node->rig, pause_ms);
    join(node);
}

void node_crash(struct node *node, int down_ms)
{
    /* The count outside the shards has each round from the moment that it is submitted. */
    if (node->rig->shard->rounds.unsaved > 0) {
        store_work(node->rig->store, node->rig->now_ms);
    }

    hang_up(node);
    rig_kill(node->rig);
    seed_database(node);
    join(node);
    rig_restart(node->rig, (struct crash){0});
    node->returns_ms = node->rig->now_ms + down_ms;
    node->rig->is_down = true;
}

void node_part(struct node *node)
{
    node->is_apart = true;
    node_crash(node, 0);
    node->is_lone = !cluster_log_is_kept(&node->rig->reader);
}

/* Its players get their uids only as it joins. */
static void count_past_rounds(const struct node *node)
{
    struct community *community = node->rig->context;
    json_array_extend(
        community->rounds,
        test_json(node_query(node, "SELECT json_group_array(json_array(json_array(uid, won,"
                                   " results.frags, results.deaths)))"
                                   " FROM results JOIN players ON id = player")));
    community->has_unshared_rounds = true;
}

void node_rejoin(struct node *node)
{
    if (!node->is_apart) {
        return;
    }

    node->is_apart = false;
    node_crash(node, 0);
    if (node->is_lone) {
        node->is_lone = false;
        count_past_rounds(node);
    }
}

static int print_row(void *stream, int count, char **values, char **names)
{
    for (int i = 0; i < count; i++) {
        fprintf(stream, "%s%s", i > 0 ? "|" : "", values[i] != NULL ? values[i] : "NULL");
    }
    fputc('\n', stream);
    return 0;
}

const char *node_query(const struct node *node, const char *query)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    sqlite3 *handle = node->rig->reader.handle;
    int code = sqlite3_exec(handle, query, print_row, stream, NULL);
    fclose(stream);
    if (code != SQLITE_OK) {
        fail_msg("%s: %s", query, sqlite3_errmsg(handle));
    }

    if (size > 0) {
        text[size - 1] = '\0';
    }
    const char *rows = test_text("%s", text);
    free(text);
    return rows;
}

const char *node_uid_of(const struct node *node, int64_t account)
{
    return node_query(node,
                      test_text("SELECT uid FROM players WHERE id = %lld", (long long)account));
}

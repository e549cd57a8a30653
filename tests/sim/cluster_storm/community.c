#include "tests/sim/cluster_storm/community.h"

#include <sodium.h>

#include "room/sim/arena/random.h"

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

static void join(struct node *node)
{
    struct error error;
    node->rig->shard->context.now_ms = node->rig->now_ms;
    if (!cluster_start(node->rig->shard->cluster, &node->link.port, &error)) {
        fail_msg("%s", error.text);
    }
}

static void open_node(struct community *community, int number)
{
    struct node *node = &community->nodes[number];
    const char *settings = test_text("shard_id=s%d quick_wait=1 rounds=3 time_per_round=2 "
                                     "freeze_time=0 record_replays=false max_per_address=0 "
                                     "reconnect_grace=3",
                                     number);
    node->rig =
        rig_open(settings, random_next(&community->random), test_path(test_text("s%d.db", number)));
    node->rig->context = community;
    if (number > 0) {
        rig_link(community->nodes[0].rig, node->rig);
    }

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
    json_decref(community->rounds);
    json_decref(community->erasures);
}

struct community *community_open_sized(uint64_t seed, int node_count)
{
    struct community *community = test_alloc(sizeof *community);
    *community =
        (struct community){.random = seed, .rounds = json_array(), .erasures = json_object()};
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

/* What other shards send, at a shard with two players. Each line is an entry of the log, as its
 * kind, subject and body with tabs between; or "letter" or "answer", a tab, and that JSON. */
#include "base/json.h"
#include "room/sim/arena/random.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/peer.h"

enum {
    MAX_LINES = 12,
    TAKEN_MS = 4,
    PATIENCE_MS = 500,
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* Most changes of bytes only spoil the JSON, so three in four replace one value instead. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static const char *const odd_values[] = {"null",
                                             "true",
                                             "\"\"",
                                             "\"a\"",
                                             "\"\\u001b[2J\"",
                                             "[]",
                                             "{}",
                                             "1e308",
                                             "-0.5",
                                             "-1",
                                             "0",
                                             "2",
                                             "33",
                                             "65",
                                             "256",
                                             "2147483647",
                                             "-2147483648",
                                             "9223372036854775807",
                                             "-9223372036854775808"};
    uint64_t random = seed;
    size_t start = size > 0 ? random_next(&random) % size : 0;
    while (start < size && strchr(":[,", data[start++]) == NULL) {
    }
    size_t end = start;
    while (end < size && strchr(",:[]{}\n", data[end]) == NULL) {
        end++;
    }

    const char *value = odd_values[random_next(&random) % COUNT_OF(odd_values)];
    size_t length = strlen(value);
    if (seed % 4 == 0 || end == start || end == size || data[end] == ':' ||
        size + length > max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, value, length); /* NOLINT(bugprone-not-null-terminated-result) */
    return size + length - (end - start);
}

struct scripted_redis {
    struct redis_port port;
    const char *kind; /* of the line that answers the next sync, or NULL */
    char *rest;
};

static const char *as_text(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    test_defer(free, text);
    json_decref(value);
    return text;
}

/* The asker's log is the whole log, but for the entry in the script's line, if any. */
static const char *answer_sync(struct scripted_redis *redis, const json_t *question)
{
    json_int_t head = json_get_number(question, "place");
    const char *chain = json_get_text(question, "chain");
    json_t *entries = NULL;
    if (redis->kind != NULL) {
        const char *before = chain;
        const char *subject = strsep(&redis->rest, "\t");
        chain = test_text("%lld", ++head);
        entries = json_pack("[{ss ss ss ss? sI ss ss}]", "id", chain, "kind", redis->kind,
                            "subject", subject, "body", redis->rest, "place", head, "chain", chain,
                            "before", before);
    }
    return as_text(json_pack("{sb ss sI ss ss?}", "is_open", true, "epoch", "1", "head", head,
                             "chain", chain, "entries", as_text(entries)));
}

static void ask(struct redis_port *port, const char *text, redis_handler *handle, void *context)
{
    struct scripted_redis *redis = CONTAINER_OF(port, struct scripted_redis, port);
    const json_t *question = test_json(text);
    const char *answer = "{}";
    if (strcmp(json_get_text(question, "operation"), "sync") == 0) {
        bool is_whole = redis->kind != NULL && strcmp(redis->kind, "answer") == 0;
        answer = is_whole ? redis->rest : answer_sync(redis, question);
        redis->kind = NULL;
    }
    handle(context, answer);
}

static void take_line(struct rig *rig, struct scripted_redis *redis, char *line)
{
    const char *kind = strsep(&line, "\t");
    if (line == NULL) {
        return;
    }

    if (strcmp(kind, "letter") == 0) {
        json_t *letter = json_loads(line, 0, NULL);
        rig->shard->cluster_events.take_letter(&rig->shard->cluster_events, "s1", letter);
        json_decref(letter);
    } else {
        redis->kind = kind;
        redis->rest = line;
    }
    for (int ms = 0; ms < PATIENCE_MS && redis->kind != NULL; ms++) {
        cluster_sync_soon(rig->shard->cluster);
        rig_run(rig, 1);
    }
    rig_run(rig, TAKEN_MS);
}

/* What they have sent is then shown to a player. */
static void look_around(struct peer *peer)
{
    if (peer->client->stage == CLIENT_ONLINE) {
        client_request(peer->client, MESSAGE_ASK_PEOPLE, &(struct ask_people){0});
        client_request(peer->client, MESSAGE_ASK_PLAYER, &(struct ask_player){"bob"});
        client_request(peer->client, MESSAGE_ASK_WAR, NULL);
        client_request(peer->client, MESSAGE_ASK_CENSUS, &(struct ask_census){0});
        client_request(peer->client, MESSAGE_QUICK_PLAY, NULL);
        rig_run(peer->rig, TAKEN_MS);
    }
}

void fuzz_one(struct bit_reader *input)
{
    static struct library library;
    struct error error;
    assert_true(library.files.count > 0 || library_open(&library, ASSETS_DIR, &error));

    struct rig *rig = rig_open("shard_id=s0", 1, ":memory:");
    struct peer *peers[] = {rig_add(rig, "alice"), rig_add(rig, "bob")};
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peers[i]->config.library = &library;
        peer_log_in(peers[i]);
    }

    /* Their uids are "a" and "b", and all their own changes have been shared. */
    struct scripted_redis redis = {{ask}};
    assert_true(cluster_start(rig->shard->cluster, &redis.port, &error));
    assert_true(sql_script(store_database(rig->store),
                           "UPDATE players SET uid = substr(name, 1, 1);"
                           " DELETE FROM cluster_outbox"));

    char *rest = fuzz_rest_as_text(input);
    for (int i = 0; i < MAX_LINES && rest != NULL; i++) {
        take_line(rig, &redis, strsep(&rest, "\n"));
    }
    look_around(peers[0]);
    rig_close(rig);
}

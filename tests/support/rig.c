#include "tests/support/rig.h"

#include <sodium.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/sim/arena/random.h"
#include "shardd/admin/command_run.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/store/schema.h"
#include "shardd/upgrade/freeze.h"
#include "shardd/upgrade/handover_load.h"
#include "shardd/upgrade/handover_save.h"

enum {
    FIRST_WALL_S = 1800000000
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument names a new variable */
#define FOREACH_LINKED_RIG(each, rig)                         \
    for (struct rig *each = (rig)->neighbour; (each) != NULL; \
         (each) = (each) == (rig) ? NULL : (each)->neighbour)
/* NOLINTEND(bugprone-macro-parentheses) */

const struct address rig_shard_address = {.ip = {0x20, 0x01, 0x0D, 0xB8, [15] = 1},
                                          .port = DEFAULT_SHARD_PORT};

/* libsodium's randomness has no context, so a test that is seeded has to use a global. */
static uint64_t seeded_state;

static const char *seeded_name(void)
{
    return "seeded";
}

static uint32_t seeded_number(void)
{
    return (uint32_t)random_next(&seeded_state);
}

static void seeded_bytes(void *buffer, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)buffer)[i] = (uint8_t)seeded_number();
    }
}

static void wake(struct waker *waker)
{
    struct rig_match *slot = CONTAINER_OF(waker, struct rig_match, waker);
    slot->quiet_ticks = MIN(slot->quiet_ticks, 1);
}

static void *run_match(struct host *host, struct match *match, int number)
{
    struct rig *rig = CONTAINER_OF(host, struct rig, host);
    for (struct rig_match *slot = rig->matches; slot < rig->matches + RIG_MAX_MATCHES; slot++) {
        if (slot->match == NULL) {
            *slot = (struct rig_match){.match = match,
                                       .waker.wake = wake,
                                       .started_ms = match_due_ms(match) != 0
                                                         ? match_due_ms(match)
                                                         : rig->now_ms + number % 8,
                                       .quiet_ticks = 1};
            match_set_waker(match, &slot->waker);
            if (rig->on_match != NULL) {
                rig->on_match(rig, slot);
            }
            return slot;
        }
    }
    return NULL;
}

static void join_match(struct host *host, void *runner)
{
    struct rig_match *slot = runner;
    match_set_waker(slot->match, NULL);
    slot->match = NULL;
}

static bool post(struct host *host, const char *url, const char *body)
{
    struct rig *rig = CONTAINER_OF(host, struct rig, host);
    rig->posts++;
    snprintf(rig->last_post, sizeof rig->last_post, "%s", body);
    return true;
}

static int64_t wall_s(struct host *host)
{
    const struct rig *rig = CONTAINER_OF(host, struct rig, host);
    return FIRST_WALL_S + rig->wall_offset_s + rig->now_ms / MS_PER_S;
}

static void read_usage(struct host *host, struct host_usage *usage)
{
    const struct rig *rig = CONTAINER_OF(host, struct rig, host);
    *usage = (struct host_usage){.cores = 1, .used_ns = rig->used_ns};
}

static bool open_port(struct controls *controls, struct error *error)
{
    return true;
}

static void close_port(struct controls *controls)
{
}

static bool serve_metrics(struct controls *controls, const char *address, struct error *error)
{
    return FAIL(error, "the rig has no HTTP server");
}

static bool reload(struct controls *controls, struct error *error)
{
    struct rig *rig = CONTAINER_OF(controls, struct rig, controls);
    struct catalog *catalog =
        catalog_load(rig->assets != NULL ? rig->assets : ASSETS_DIR, "", error);
    if (catalog != NULL) {
        asset_reload_publish(&rig->shard->rooms, &rig->shard->sessions, catalog);
    }
    return catalog != NULL;
}

static int64_t await_store(struct host *host)
{
    struct rig *rig = CONTAINER_OF(host, struct rig, host);
    store_work(rig->store, ++rig->now_ms);
    return rig->now_ms;
}

static bool check_files(struct controls *controls, struct error *trouble)
{
    return true;
}

static void upgrade(struct controls *controls, struct invocation *invocation)
{
    error_set(&invocation->error, "the rig has no binary; call rig_upgrade()");
    command_conclude(invocation);
}

static void send_to_peers(const struct rig *home, const struct address *from,
                          const struct address *to, const uint8_t *bytes, size_t size)
{
    for (int i = 0; i < home->peer_count; i++) {
        struct peer *peer = home->peers[i];
        if (address_equal(&peer->address, to) && !peer->cut_off) {
            peer->bytes_down += (int64_t)size;
            peer->datagrams_down++;
            peer->down.sink.send(&peer->down.sink, &(struct route){.remote = *from}, bytes, size);
        }
    }
}

static void send_down(struct sink *sink, const struct route *route, const uint8_t *bytes,
                      size_t size)
{
    const struct rig *rig = CONTAINER_OF(sink, struct rig, wire);
    assert_in_range(size, 1, MAX_DATAGRAM);
    FOREACH_LINKED_RIG (home, rig) {
        send_to_peers(home, &rig->address, &route->remote, bytes, size);
    }
}

/* NULL if no shard is running there. */
static struct shard *shard_at(const struct rig *rig, const struct address *address)
{
    FOREACH_LINKED_RIG (other, rig) {
        if (address_equal(&other->address, address) && !other->is_down) {
            return other->shard;
        }
    }
    return NULL;
}

void rig_link(struct rig *rig, struct rig *newcomer)
{
    FOREACH_LINKED_RIG (other, rig) {
        newcomer->address.port++;
    }
    newcomer->now_ms = rig->now_ms;
    newcomer->neighbour = rig->neighbour;
    rig->neighbour = newcomer;
}

static void unlink_rig(struct rig *rig)
{
    struct rig *before = rig;
    while (before->neighbour != rig) {
        before = before->neighbour;
    }
    before->neighbour = rig->neighbour;
    rig->neighbour = rig;
}

void rig_set(struct rig *rig, const char *assignment)
{
    struct error error;
    if (!settings_assign(&rig->shard->context.settings, assignment, &error)) {
        fail_msg("%s", error.text);
    }
}

static struct shard *make_shard(struct rig *rig, const struct key_pair *key)
{
    struct error error;
    struct settings defaults;
    assert_true(settings_load(&defaults, &(struct settings_source){0}, &error));
    struct shard_setup setup = {&rig->host,   &rig->controls, &defaults,
                                rig->catalog, rig->store,     key};
    return runtime_new_shard(&setup, &error);
}

struct rig *rig_open(const char *settings, uint64_t seed, const char *database)
{
    static randombytes_implementation seeded = {
        .implementation_name = seeded_name, .random = seeded_number, .buf = seeded_bytes};
    randombytes_set_implementation(&seeded);
    seeded_state = seed;

    struct rig *rig = memory_new(1, sizeof *rig);
    rig->host = (struct host){.sink = &rig->wire,
                              .run_match = run_match,
                              .join_match = join_match,
                              .post = post,
                              .wall_s = wall_s,
                              .read_usage = read_usage,
                              .await_store = await_store};
    rig->controls = (struct controls){.open_port = open_port,
                                      .close_port = close_port,
                                      .serve_metrics = serve_metrics,
                                      .reload = reload,
                                      .check_files = check_files,
                                      .upgrade = upgrade};
    rig->wire.send = send_down;
    rig->address = rig_shard_address;
    rig->catalog = test_catalog();
    rig->neighbour = rig;
    rig->random = ~seed;
    rig->now_ms = 1000000;

    struct error error;
    struct database writer;
    struct key_pair key = key_generate();
    assert_true(schema_open(&writer, database, &error) &&
                schema_open(&rig->reader, database, &error));
    sql_script(&writer, "PRAGMA synchronous = OFF");
    assert_true(library_open(&rig->library, ASSETS_DIR, &error));
    rig->store = store_new(&writer, &error);
    rig->shard = make_shard(rig, &key);

    char words[512];
    TEXT_COPY(words, settings);
    for (char *rest = words; rest != NULL && *rest != '\0';) {
        rig_set(rig, strsep(&rest, " "));
    }
    return rig;
}

void rig_close(struct rig *rig)
{
    unlink_rig(rig);
    rig->is_down = false;
    lifecycle_stop(rig->shard);
    RUN_UNTIL(rig, rig->shard->rooms.count == 0 && rig->shard->lifecycle.awaiting_stop.length == 0)
    runtime_free_shard(rig->shard);
    sql_close(&rig->reader);
    store_free(rig->store);

    for (int i = 0; i < rig->peer_count; i++) {
        client_free(rig->peers[i]->client);
        link_simulator_destroy(&rig->peers[i]->up);
        link_simulator_destroy(&rig->peers[i]->down);
        free(rig->peers[i]);
    }
    library_close(&rig->library);
    free(rig);
}

struct shard *rig_new_shard(struct rig *rig)
{
    return make_shard(rig, &rig->shard->sessions.acceptor.own_key);
}

void rig_upgrade(struct rig *rig, int pause_ms)
{
    struct error error;
    struct buffer state = {0};
    struct shard *successor = rig_new_shard(rig);
    if (!freeze_shard(rig->shard, &error) || !handover_save(rig->shard, &state, &error) ||
        !handover_load(successor, state.bytes, state.size, &error)) {
        fail_msg("%s", error.text);
    }

    buffer_release(&state);
    freeze_abandon(rig->shard);
    runtime_free_shard(rig->shard);
    rig->shard = successor;
    rig->now_ms += pause_ms;
    freeze_thaw(successor);
}

/* A store that closes would commit what waits, were the database not locked. */
static void lose_store(struct rig *rig)
{
    struct error error;
    struct database writer;
    sqlite3_busy_timeout(store_database(rig->store)->handle, 0);
    assert_true(sql_script(&rig->reader, "BEGIN IMMEDIATE"));
    store_free(rig->store);
    assert_true(sql_script(&rig->reader, "COMMIT"));

    assert_true(schema_reopen(&writer, sqlite3_db_filename(rig->reader.handle, "main"), &error));
    sql_script(&writer, "PRAGMA synchronous = OFF");
    rig->store = store_new(&writer, &error);
}

void rig_kill(struct rig *rig)
{
    struct shard *lost = rig->shard;
    freeze_stop_matches(lost);
    mail_discard_all(&lost->rooms.mail);
    freeze_abandon(lost);

    struct settings settings = lost->context.settings;
    struct key_pair key = lost->sessions.acceptor.own_key;
    lose_store(rig);
    runtime_free_shard(lost);
    rig->shard = make_shard(rig, &key);
    rig->shard->context.settings = settings;
    rig->is_down = true;
}

void rig_restart(struct rig *rig, struct crash crash)
{
    rig->is_down = false;
    rig->shard->context.now_ms = rig->now_ms;
    room_restore_all(&rig->shard->checkpoints, &rig->shard->people.parties, crash);
}

void rig_crash(struct rig *rig)
{
    rig_kill(rig);
    rig_restart(rig, (struct crash){0});
}

static void close_rig(void *rig)
{
    rig_close(rig);
}

struct rig *rig_new(const char *settings)
{
    struct rig *rig = rig_open(settings, 1, test_path("shard.db"));
    test_defer(close_rig, rig);
    return rig;
}

static void run_peer(struct rig *rig, struct peer *peer)
{
    struct datagram datagram;
    while (link_simulator_take(&peer->down, &datagram)) {
        if (peer->client != NULL && client_receive(peer->client, &datagram) &&
            peer->on_snapshot != NULL) {
            peer->on_snapshot(peer);
        }
    }
    if (peer->mutes_login && peer->client != NULL && peer->client->stage == CLIENT_LOGGING_IN) {
        buffer_release(&peer->client->connection.channel.outgoing);
        peer->mutes_login = false;
    }
    if (peer->client != NULL) {
        client_advance(peer->client, rig->now_ms, &peer->up.sink);
    }

    while (link_simulator_take(&peer->up, &datagram)) {
        struct shard *shard = shard_at(rig, &datagram.route.remote);
        datagram.route = (struct route){.remote = peer->address};
        peer->datagrams_up++;
        if (shard != NULL && !peer->cut_off) {
            runtime_receive(shard, &datagram);
        }
    }
}

static void tick_match(struct rig *rig, struct rig_match *slot)
{
    slot->ticks++;
    if (++slot->ticks_owed < slot->quiet_ticks) {
        return;
    }

    slot->quiet_ticks =
        match_tick(slot->match, slot->ticks_owed, slot->started_ms + tick_to_ms(slot->ticks),
                   rig->now_ms, &rig->wire);
    slot->ticks_owed = 0;
    slot->wakes++;
    if (rig->on_match != NULL) {
        rig->on_match(rig, slot);
    }
}

static void run_millisecond(struct rig *rig)
{
    for (int i = 0; i < rig->peer_count; i++) {
        run_peer(rig, rig->peers[i]);
    }
    if (rig->is_down) {
        return;
    }

    for (struct rig_match *slot = rig->matches; slot < rig->matches + RIG_MAX_MATCHES; slot++) {
        if (slot->match != NULL && slot->quiet_ticks > 0 &&
            rig->now_ms >= slot->started_ms + tick_to_ms(slot->ticks + 1)) {
            tick_match(rig, slot);
        }
    }
    rig->used_ns += (int64_t)rig->busy_percent * NS_PER_MS / 100;
    store_work(rig->store, rig->now_ms);
    runtime_advance(rig->shard, rig->now_ms);
}

void rig_run(struct rig *rig, int64_t ms)
{
    for (; ms > 0; ms--) {
        /* An upgrade moves only its own rig's clock. */
        int64_t latest_ms = rig->now_ms;
        FOREACH_LINKED_RIG (each, rig) {
            latest_ms = MAX(latest_ms, each->now_ms);
        }
        FOREACH_LINKED_RIG (each, rig) {
            each->now_ms = latest_ms + 1;
        }
        FOREACH_LINKED_RIG (each, rig) {
            run_millisecond(each);
        }
    }
}

int64_t rig_sql(struct rig *rig, const char *query)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(rig->reader.handle, query, -1, &statement, NULL) != SQLITE_OK) {
        fail_msg("%s", sqlite3_errmsg(rig->reader.handle));
    }

    int code = sqlite3_step(statement);
    int64_t result = code == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : -1;
    sqlite3_finalize(statement);
    assert_true(code == SQLITE_ROW || code == SQLITE_DONE);
    return result;
}

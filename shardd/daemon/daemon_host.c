/* What the shard asks of the machine: threads, ports, the clock and its files. */
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "room/match/match_thread.h"
#include "shardd/daemon/metrics_server.h"
#include "shardd/daemon/daemon_state.h"
#include "shardd/rooms/catalogs.h"
#include "shardd/daemon/port.h"
#include "shardd/daemon/upgrade.h"
#include <poll.h>
#include <string.h>

static struct daemon *daemon_of(struct host *host)
{
    return CONTAINER_OF(host, struct daemon, host);
}

static void *run_match(struct host *host, struct match *match, int number)
{
    return match_thread_start(match, &daemon_of(host)->port.socket, &daemon_of(host)->phases,
                              number);
}

static void join_match(struct host *host, void *runner)
{
    (void)host;
    match_thread_join(runner);
}

static int64_t wall_s(struct host *host)
{
    (void)host;
    return clock_wall_s();
}

bool daemon_begin_listening(struct daemon *daemon, struct error *error)
{
    if (!port_start_reading(&daemon->port, daemon->loop, error)) {
        return false;
    }

    char text[ADDRESS_TEXT_SIZE];
    struct address address = address_of_socket(daemon->port.socket.fd);
    address_format(&address, text);
    daemon->shard->settings.port = address.port;
    log_info("shardd %s is listening on UDP %s, with its data in %s", HULLDOWN_VERSION, text,
             daemon->options->data);
    return true;
}

/* A port in --listen counts only at the start, after which the setting holds it. */
static bool open_port(struct host *host, struct error *error)
{
    struct daemon *daemon = daemon_of(host);
    const char *listen = daemon->options->listen;
    char name[HOST_SIZE] = "";
    int ignored = 0;

    return (listen == NULL || address_split(listen, name, &ignored, error)) &&
           port_bind(&daemon->port, name, daemon->shard->settings.port, error) &&
           daemon_begin_listening(daemon, error);
}

static void close_port(struct host *host)
{
    port_close(&daemon_of(host)->port);
    log_info("the game port is closed");
}

static bool serve_metrics(struct host *host, const char *address, struct error *error)
{
    struct daemon *daemon = daemon_of(host);
    struct http_server *fresh = NULL;
    if (!settings_is_off(address) &&
        (fresh = http_server_open(daemon->loop, daemon->shard, address, -1, error)) == NULL) {
        return false;
    }

    http_server_close(daemon->metrics);
    daemon->metrics = fresh;
    return true;
}

static bool reload(struct host *host, struct error *error)
{
    const struct daemon_options *options = daemon_of(host)->options;
    struct shard *shard = daemon_of(host)->shard;
    struct settings settings;
    struct catalog *catalog = settings_load(&settings, &options->settings, error)
                                  ? catalog_load(options->assets, error)
                                  : NULL;

    if (catalog == NULL || (strcmp(settings.metrics_listen, shard->settings.metrics_listen) != 0 &&
                            !serve_metrics(host, settings.metrics_listen, error))) {
        struct error cause = *error;
        catalog_free(catalog);
        return FAIL(error, "%s; the old settings and assets stay", cause.text);
    }

    bool may_move =
        shard->stage == SHARD_STOPPED && !host->port_is_fixed && options->listen == NULL;
    bool has_other_port = !may_move && !host->port_is_fixed && options->listen == NULL &&
                          settings.port != 0 && settings.port != shard->settings.port;
    if (has_other_port || strcmp(settings.redis, shard->settings.redis) != 0 ||
        strcmp(settings.shard_id, shard->settings.shard_id) != 0) {
        log_warning("port, redis and shard_id stay as they are until shardd starts again");
    }
    settings.port = may_move ? settings.port : shard->settings.port;
    TEXT_COPY(settings.redis, shard->settings.redis);
    TEXT_COPY(settings.shard_id, shard->settings.shard_id);
    shard->settings = settings;
    shard_note_settings(shard);
    log_info(edition_publish(shard, catalog) ? "settings and new assets reloaded"
                                             : "settings reloaded; the assets are unchanged");
    return true;
}

static int64_t await_store(struct host *host)
{
    poll(&(struct pollfd){.fd = store_finished(daemon_of(host)->store)->wake_fd, .events = POLLIN},
         1, 1);
    return clock_now_ms();
}

static bool check_files(struct host *host, struct error *trouble)
{
    return folder_watch_check(daemon_of(host)->watch, trouble);
}

static void upgrade(struct host *host, struct invocation *invocation)
{
    upgrade_begin(&daemon_of(host)->upgrade, invocation);
}

struct host daemon_make_host(struct daemon *daemon)
{
    return (struct host){.sink = &daemon->port.sender.sink,
                         .run_match = run_match,
                         .join_match = join_match,
                         .wall_s = wall_s,
                         .open_port = open_port,
                         .close_port = close_port,
                         .serve_metrics = serve_metrics,
                         .reload = reload,
                         .check_files = check_files,
                         .await_store = await_store,
                         .upgrade = upgrade};
}

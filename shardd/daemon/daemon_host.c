#include "shardd/daemon/daemon_host.h"

#include <poll.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "service/metrics_server.h"
#include "shardd/admin/metrics.h"
#include "shardd/daemon/processor.h"
#include "shardd/rooms/asset_reload.h"

enum {
    DEFAULT_METRICS_PORT = 9440
};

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

static void take_post_answer(void *context, const struct post_answer *answer)
{
    struct daemon *daemon = context;
    daemon->post = NULL;
    daemon->shard->context.now_ms = clock_now_ms();
    herald_take_answer(&daemon->shard->herald, answer);
    event_active(daemon->events[ON_WORK], EV_READ, 0);
}

static bool post(struct host *host, const char *url, const char *body)
{
    struct daemon *daemon = daemon_of(host);
    daemon->post = webhook_post_start(daemon->loop, url, body, take_post_answer, daemon);
    return daemon->post != NULL;
}

static int64_t wall_s(struct host *host)
{
    (void)host;
    return clock_wall_s();
}

static void read_usage(struct host *host, struct host_usage *usage)
{
    (void)host;
    processor_read_usage(usage);
}

static int64_t await_store(struct host *host)
{
    poll(&(struct pollfd){.fd = store_finished(daemon_of(host)->store)->wake_fd, .events = POLLIN},
         1, 1);
    return clock_now_ms();
}

static struct daemon *controlled_by(struct controls *controls)
{
    return CONTAINER_OF(controls, struct daemon, controls);
}

bool daemon_host_listen(struct daemon *daemon, struct error *error)
{
    if (!port_start_reading(&daemon->port, daemon->loop, error)) {
        return false;
    }

    char text[ADDRESS_TEXT_SIZE];
    struct address address = address_of_socket(daemon->port.socket.fd);
    address_format(&address, text);
    daemon->shard->context.settings.port = address.port;
    log_info("shardd %s is listening on UDP %s, with its data in %s", HULLDOWN_VERSION, text,
             daemon->options->data);
    return true;
}

/* A port in --listen counts only at the start, after which the setting holds it. */
static bool open_port(struct controls *controls, struct error *error)
{
    struct daemon *daemon = controlled_by(controls);
    const char *listen = daemon->options->listen;
    char name[HOST_SIZE] = "";
    int ignored = 0;

    return (listen == NULL || address_split(listen, name, &ignored, error)) &&
           port_bind(&daemon->port, name, daemon->shard->context.settings.port, error) &&
           daemon_host_listen(daemon, error);
}

static void close_port(struct controls *controls)
{
    port_close(&controlled_by(controls)->port);
    log_info("the game port is closed");
}

static void print_metrics(FILE *out, void *shard)
{
    metrics_print(out, shard);
}

static bool check_health(void *context, struct error *error)
{
    struct shard *shard = context;
    shard->context.now_ms = clock_now_ms();
    return metrics_check_health(shard, error);
}

struct metrics_server *daemon_host_open_metrics(struct daemon *daemon, const char *address, int fd,
                                                struct error *error)
{
    struct metrics_source source = {print_metrics, check_health, daemon->shard, "metrics_listen",
                                    DEFAULT_METRICS_PORT};
    return metrics_server_open(daemon->loop, &source, address, fd, error);
}

static bool serve_metrics(struct controls *controls, const char *address, struct error *error)
{
    struct daemon *daemon = controlled_by(controls);
    struct metrics_server *fresh = NULL;
    if (!settings_is_off(address) &&
        (fresh = daemon_host_open_metrics(daemon, address, -1, error)) == NULL) {
        return false;
    }

    metrics_server_close(daemon->metrics);
    daemon->metrics = fresh;
    return true;
}

static bool reload(struct controls *controls, struct error *error)
{
    const struct daemon_options *options = controlled_by(controls)->options;
    struct shard *shard = controlled_by(controls)->shard;
    struct settings settings;
    struct catalog *catalog = options_load(options, &settings, error);

    if (catalog == NULL ||
        (strcmp(settings.metrics_listen, shard->context.settings.metrics_listen) != 0 &&
         !serve_metrics(controls, settings.metrics_listen, error))) {
        struct error cause = *error;
        catalog_free(catalog);
        return FAIL(error, "%s; the old settings and assets stay", cause.text);
    }

    bool may_move = shard->context.stage == SHARD_STOPPED && !controls->port_is_fixed &&
                    options->listen == NULL;
    bool has_other_port = !may_move && !controls->port_is_fixed && options->listen == NULL &&
                          settings.port != 0 && settings.port != shard->context.settings.port;
    if (has_other_port || strcmp(settings.redis, shard->context.settings.redis) != 0 ||
        strcmp(settings.shard_id, shard->context.settings.shard_id) != 0) {
        log_warning("port, redis and shard_id stay as they are until shardd starts again");
    }
    settings.port = may_move ? settings.port : shard->context.settings.port;
    TEXT_COPY(settings.redis, shard->context.settings.redis);
    TEXT_COPY(settings.shard_id, shard->context.settings.shard_id);
    shard->context.settings = settings;
    shard->context.settings_version++;
    log_info(asset_reload_publish(&shard->rooms, &shard->sessions, catalog)
                 ? "settings and new assets reloaded"
                 : "settings reloaded; the assets are unchanged");
    return true;
}

static bool check_files(struct controls *controls, struct error *trouble)
{
    return folder_watch_check(controlled_by(controls)->watch, trouble);
}

static void upgrade(struct controls *controls, struct invocation *invocation)
{
    upgrade_begin(&controlled_by(controls)->upgrade, invocation);
}

void daemon_host_connect(struct daemon *daemon)
{
    daemon->host = (struct host){.sink = &daemon->port.sender.sink,
                                 .run_match = run_match,
                                 .join_match = join_match,
                                 .post = post,
                                 .wall_s = wall_s,
                                 .read_usage = read_usage,
                                 .await_store = await_store};
    daemon->controls = (struct controls){.open_port = open_port,
                                         .close_port = close_port,
                                         .serve_metrics = serve_metrics,
                                         .reload = reload,
                                         .check_files = check_files,
                                         .upgrade = upgrade};
}

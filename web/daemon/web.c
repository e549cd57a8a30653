#include "web/daemon/web.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "service/systemd.h"
#include "web/daemon/router.h"
#include "web/play/desk.h"

enum {
    BACKLOG = 1024,

    /* So that an address with all the players that it may have can still load pages. */
    CONNECTIONS_PER_PLAYER = 4,
};

struct web {
    const struct web_options *options;
    struct library library;
    struct hosting *hosting;
    struct router router;
    struct http_server *server;

    struct event *on_signal;
    struct event *on_watchdog;
    bool is_stopping;
};

/* Returns the descriptor, or -1. */
static int open_port(const char *wanted, struct error *error)
{
    int fd;
    struct address_list addresses;
    if (!systemd_take_socket(SOCK_STREAM, &fd, error) || fd >= 0) {
        return fd;
    }
    if (!address_resolve(&addresses, wanted, DEFAULT_WEB_PORT, error)) {
        return -1;
    }

    fd = address_bind(&addresses.addresses[0], SOCK_STREAM, error);
    if (fd >= 0 && listen(fd, BACKLOG) != 0) {
        error_set(error, "can't listen: %s", strerror(errno));
        close(fd);
        return -1;
    }
    return fd;
}

static bool open_hosting(struct web *web, struct error *error)
{
    const struct web_options *options = web->options;
    struct client_config login = {.library = &web->library};
    if (!hosting_load_pass(&login, options->gateway_key, error) ||
        !address_resolve(&login.addresses, options->server, DEFAULT_SHARD_PORT, error) ||
        !library_open(&web->library, options->assets, error)) {
        return false;
    }

    /* For the widths of characters. */
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL) {
        return FAIL(error, "this host lacks the locale C.UTF-8");
    }
    web->hosting = hosting_open(&login, error);
    return web->hosting != NULL;
}

static bool open_site(struct web *web, struct error *error)
{
    const struct web_options *options = web->options;
    struct site *site = &web->router.site;
    struct path own_files = path_join(options->files, "static");
    struct path vendor_files = path_join(options->files, "vendor");
    struct path templates = path_join(options->files, "templates");
    site->ssh_port = options->ssh_port;
    if (!templates_load(&site->templates, templates.text, error)) {
        return false;
    }

    archive_init(&site->archive, options->shard_data);
    archive_refresh(&site->archive);
    reply_cache_init(&web->router.cache);
    site->live = live_open(web->hosting);
    int per_address = options->visitors.max_per_address;
    site->play =
        play_desk_open(web->hosting, options->max_players,
                       (per_address + CONNECTIONS_PER_PLAYER - 1) / CONNECTIONS_PER_PLAYER);
    return ((site->live != NULL && site->play != NULL) || FAIL(error, "too many open files")) &&
           static_files_load(&site->files, own_files.text, error) &&
           static_files_load(&site->files, vendor_files.text, error);
}

static bool start_server(struct web *web, struct error *error)
{
    const struct web_options *options = web->options;
    int fd = open_port(options->listen, error);
    if (fd < 0) {
        return false;
    }

    char address[ADDRESS_TEXT_SIZE];
    struct address bound = address_of_socket(fd);
    address_format(&bound, address);
    struct server_setup setup = {
        fd,           options->max_connections, options->max_players, &options->visitors,
        router_serve, router_refuse_briefly,    &web->router};
    web->server = http_server_start(&setup, error);
    if (web->server != NULL) {
        log_info("the site is listening on TCP %s", address);
    }
    return web->server != NULL;
}

static void note_signal(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct signalfd_siginfo caught;
    ((struct web *)context)->is_stopping = read(fd, &caught, sizeof caught) > 0;
}

/* Before the server's thread starts, which then leaves the signals alone. */
static void watch_process(struct web *web)
{
    struct event_base *loop = web->hosting->loop;
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    web->on_signal = event_new(loop, signalfd(-1, &stops, SFD_NONBLOCK | SFD_CLOEXEC),
                               EV_READ | EV_PERSIST, note_signal, web);
    event_add(web->on_signal, NULL);
    web->on_watchdog = systemd_keep_saying_alive(loop);
}

static bool serve(struct web *web, struct error *error)
{
    systemd_say_ready();
    while (!web->is_stopping && hosting_can_look_up(web->hosting)) {
        hosting_turn(web->hosting);
    }
    systemd_say_stopping();
    return web->is_stopping || FAIL(error, "a process that it needs for lookups has gone");
}

static void close_all(struct web *web)
{
    struct site *site = &web->router.site;
    if (web->server != NULL) {
        play_desk_send_all_away(site->play);
        http_server_stop(web->server);
    }
    if (site->play != NULL) {
        play_desk_close(site->play);
    }
    if (site->live != NULL) {
        live_close(site->live);
    }
    if (web->hosting != NULL) {
        event_free(web->on_signal);
        event_free(web->on_watchdog);
        hosting_close(web->hosting);
    }

    reply_cache_destroy(&web->router.cache);
    static_files_free(&site->files);
    templates_free(&site->templates);
    atlas_free(&site->atlas);
    archive_close(&site->archive);
    library_close(&web->library);
    free(web);
}

bool web_run(const struct web_options *options, struct error *error)
{
    struct web *web = memory_new(1, sizeof *web);
    web->options = options;
    file_raise_limit();

    bool has_run = open_hosting(web, error);
    if (has_run) {
        watch_process(web);
        has_run = open_site(web, error) && start_server(web, error) && serve(web, error);
    }
    close_all(web);
    return has_run;
}

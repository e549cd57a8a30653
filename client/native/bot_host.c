#include "client/native/bot_host.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/macros.h"
#include "client/bot/bridge.h"
#include "client/native/bare_login.h"
#include "client/native/known_shards.h"
#include "client/session/requests.h"

enum {
    LEAVING_PATIENCE_MS = 1000,
    LAST_LINES_PATIENCE_MS = 2000,
};

enum {
    WATCH_SOCKET,
    WATCH_INPUT,
    WATCH_OUTPUT,
    WATCH_SIGNALS,
    WATCH_COUNT
};

struct bot_host {
    struct bare_login login;
    struct bridge bridge;
    int signals_fd;
    bool has_pinned;
};

static int open_signals(void)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &stops, SFD_CLOEXEC);
}

/* False if a signal says to stop. */
static bool wait_and_read(struct bot_host *host, int64_t due_ms)
{
    struct line_reader *reader = &host->bridge.dispatcher.reader;
    struct line_writer *writer = &host->bridge.reporter.writer;
    bool has_output = writer->backlog.size > 0 || writer->lines_lost > 0;
    struct pollfd watched[WATCH_COUNT] = {
        [WATCH_SOCKET] = {host->login.link.socket.fd, POLLIN},
        [WATCH_INPUT] = {line_reader_room(reader) > 0 ? STDIN_FILENO : -1, POLLIN},
        [WATCH_OUTPUT] = {writer->fd, has_output ? POLLOUT : 0},
        [WATCH_SIGNALS] = {host->signals_fd, POLLIN},
    };
    poll(watched, WATCH_COUNT, clock_timeout_ms(due_ms));

    if (watched[WATCH_SOCKET].revents != 0) {
        link_read(&host->login.link);
    }
    if (watched[WATCH_INPUT].revents != 0) {
        line_reader_read(reader, STDIN_FILENO);
    }
    if ((watched[WATCH_OUTPUT].revents & (POLLERR | POLLHUP)) != 0) {
        writer->failure = EPIPE;
    }
    return watched[WATCH_SIGNALS].revents == 0;
}

static bool play(struct bot_host *host, struct error *error)
{
    struct client *client = host->login.link.client;
    struct bridge *bridge = &host->bridge;
    struct line_writer *writer = &bridge->reporter.writer;

    int64_t due_ms;
    do {
        if (client->logins > 0 && !host->has_pinned) {
            host->has_pinned = true;
            if (!known_shards_pin(&client->config, host->login.address, error)) {
                launch_warn(error->text);
            }
        }

        known_shards_advise(client, host->login.address);
        int64_t bridge_ms = bridge_advance(bridge, clock_now_ms());
        int64_t link_ms = link_advance(&host->login.link);
        line_writer_flush(writer);
        due_ms = client->stage == CLIENT_CLOSED ? 0 : MIN(bridge_ms, link_ms);
    } while (!bridge_is_over(bridge) && writer->failure == 0 && wait_and_read(host, due_ms));

    if (bridge->stage == BRIDGE_FAILED) {
        return FAIL(error, "%s", bridge->failure.text);
    }
    return writer->failure == 0 || writer->failure == EPIPE || writer->failure == ECONNRESET ||
           FAIL(error, "can't write to standard output: %s", strerror(writer->failure));
}

/* A match hears a farewell only when it next wakes. A program that is started again at once would
 * be there sooner, and be put back in its old seat. */
static void leave_match(struct link *link)
{
    struct client *client = link->client;
    client->config.observer = NULL;
    if (client->location != AT_MATCH || !client_request(client, MESSAGE_LEAVE_ROOM, NULL)) {
        return;
    }

    int64_t deadline_ms = clock_now_ms() + LEAVING_PATIENCE_MS;
    while (client->stage == CLIENT_ONLINE && client->location >= AT_LOBBY &&
           clock_now_ms() < deadline_ms) {
        link_wait(link, deadline_ms);
    }
}

static void write_last_lines(struct line_writer *writer)
{
    struct pollfd output = {writer->fd, POLLOUT};
    while (writer->backlog.size > 0 && writer->failure == 0 &&
           poll(&output, 1, LAST_LINES_PATIENCE_MS) > 0) {
        line_writer_flush(writer);
    }
}

bool bot_host_run(const struct launch *launch, struct error *error)
{
    /* Otherwise the socket would take that number. */
    if (fcntl(STDIN_FILENO, F_GETFD) < 0 || fcntl(STDOUT_FILENO, F_GETFD) < 0) {
        return FAIL(error, "--bot needs standard input and output to be open");
    }

    /* There is nobody to ask whether a shard's own assets may be kept. */
    struct bot_host host = {0};
    struct client_config config = {.kind = CLIENT_KIND_PROGRAM,
                                   .fetching =
                                       launch->fetches_assets ? FETCH_TO_CACHE : FETCH_TO_MEMORY};
    if (!bare_login_open(&host.login, launch, config, error)) {
        return false;
    }

    struct destination destination = {launch->intent, launch->room, launch->playlist};
    host.signals_fd = open_signals();
    bridge_open(&host.bridge, host.login.link.client, &destination, STDOUT_FILENO);
    bool succeeded = play(&host, error);

    leave_match(&host.login.link);
    bare_login_close(&host.login);
    write_last_lines(&host.bridge.reporter.writer);
    bridge_close(&host.bridge);
    close(host.signals_fd);
    return succeeded;
}

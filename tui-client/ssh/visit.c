/* One connection: the login, the one channel that it may open, and the relay to and from the pty.
 */
#include "tui-client/ssh/visit.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "tui-client/ssh/keepalive.h"

enum {
    CHUNK_SIZE = 16384,
    MAX_TYPED = 65536, /* beyond this, a paste loses its end */
    WAKE_EVERY_MS = 1000,
    /* For the last output to leave and the peer to hang up, which plink needs to be waited for. */
    PARTING_MS = 3000,
};

static volatile sig_atomic_t stopping;

static void note_stop(int number)
{
    (void)number;
    stopping = 1;
}

static int on_pty(ssh_session session, ssh_channel channel, const char *type, int columns, int rows,
                  int width, int height, void *context)
{
    (void)session, (void)channel, (void)width, (void)height;
    struct visit *visit = context;
    game_note_terminal(&visit->terminal, type);
    game_note_size(visit, columns, rows);
    return SSH_OK;
}

static int on_resize(ssh_session session, ssh_channel channel, int columns, int rows, int width,
                     int height, void *visit)
{
    (void)session, (void)channel, (void)width, (void)height;
    game_note_size(visit, columns, rows);
    return SSH_OK;
}

static int on_variable(ssh_session session, ssh_channel channel, const char *name,
                       const char *value, void *context)
{
    (void)session, (void)channel;
    game_note_variable(&((struct visit *)context)->terminal, name, value);
    return SSH_OK;
}

static int on_command(ssh_session session, ssh_channel channel, const char *command, void *context)
{
    (void)session, (void)channel;
    struct visit *visit = context;
    if (visit->asked) {
        return SSH_ERROR;
    }

    visit->asked = true;
    TEXT_COPY(visit->command, command);
    return SSH_OK;
}

static int on_shell(ssh_session session, ssh_channel channel, void *visit)
{
    return on_command(session, channel, "", visit);
}

static int on_data(ssh_session session, ssh_channel channel, void *bytes, uint32_t size,
                   int is_stderr, void *context)
{
    (void)session, (void)channel, (void)is_stderr;
    struct visit *visit = context;
    buffer_append(&visit->typed, bytes, MIN(size, MAX_TYPED - visit->typed.size));
    return (int)size;
}

static ssh_channel on_channel(ssh_session session, void *context)
{
    struct visit *visit = context;
    if (!visit->authenticated || visit->channel != NULL ||
        (visit->channel = ssh_channel_new(session)) == NULL) {
        return NULL;
    }

    visit->channel_callbacks = (struct ssh_channel_callbacks_struct){
        .userdata = visit,
        .channel_pty_request_function = on_pty,
        .channel_pty_window_change_function = on_resize,
        .channel_env_request_function = on_variable,
        .channel_shell_request_function = on_shell,
        .channel_exec_request_function = on_command,
        .channel_data_function = on_data,
    };
    ssh_callbacks_init(&visit->channel_callbacks);
    ssh_set_channel_callbacks(visit->channel, &visit->channel_callbacks);
    return visit->channel;
}

static bool is_connected(const struct visit *visit)
{
    return (ssh_get_status(visit->session) & (SSH_CLOSED | SSH_CLOSED_ERROR)) == 0 &&
           ssh_is_connected(visit->session);
}

static bool is_open(const struct visit *visit)
{
    return is_connected(visit) &&
           (visit->channel == NULL || !ssh_channel_is_closed(visit->channel));
}

static bool is_writing(const struct visit *visit)
{
    return (ssh_get_poll_flags(visit->session) & SSH_WRITE_PENDING) != 0;
}

/* libssh would queue without limit and then block, so it gets only what the peer can take now. */
static void send_output(struct visit *visit, struct buffer *output, bool to_stderr)
{
    uint32_t size =
        (uint32_t)MIN(MIN(output->size, CHUNK_SIZE), ssh_channel_window_size(visit->channel));
    if (size > 0 && !is_writing(visit)) {
        int written = (to_stderr ? ssh_channel_write_stderr
                                 : ssh_channel_write)(visit->channel, output->bytes, size);
        buffer_consume(output, (size_t)MAX(written, 0));
    }
}

/* Waits for the peer and, if one is given, the pty. Returns what happened on the pty. */
static short pump(struct visit *visit, int pty, short pty_events)
{
    struct pollfd sources[] = {
        {.fd = ssh_get_fd(visit->session),
         .events = (short)(POLLIN | (is_writing(visit) ? POLLOUT : 0))},
        {.fd = pty, .events = pty_events},
    };
    poll(sources, COUNT_OF(sources), WAKE_EVERY_MS);
    if (sources[0].revents != 0) {
        ssh_event_dopoll(visit->event, 0);
    }
    return sources[1].revents;
}

/* Returns whether the game is still there. */
static bool serve_pty(struct visit *visit, short happened)
{
    if (visit->typed.size > 0) {
        ssize_t written = write(visit->pty, visit->typed.bytes, visit->typed.size);
        buffer_consume(&visit->typed, (size_t)MAX(written, 0));
    }
    if ((happened & (POLLIN | POLLHUP)) == 0) {
        return true;
    }

    uint8_t bytes[CHUNK_SIZE];
    ssize_t size = read(visit->pty, bytes, sizeof bytes);
    buffer_append(&visit->output, bytes, (size_t)MAX(size, 0));
    return size > 0 || (size < 0 && errno == EAGAIN);
}

/* While output waits for the peer the pty isn't read, so the game sees that and skips frames. */
static int relay(struct visit *visit)
{
    struct keepalive keepalive =
        keepalive_start(visit->gateway->options->silence_seconds, clock_now_ms());

    for (bool running = true; running && is_open(visit);) {
        short events =
            (short)((visit->output.size == 0 ? POLLIN : 0) | (visit->typed.size > 0 ? POLLOUT : 0));
        running = serve_pty(visit, pump(visit, visit->pty, events));
        send_output(visit, &visit->output, false);

        if (!keepalive_check(&keepalive, visit->session, visit->traffic.in_bytes, clock_now_ms())) {
            log_info("%s has stopped answering", visit->ticket.config.name);
            break;
        }

        /* The game puts the player's terminal back before it goes. */
        if (stopping) {
            stopping = 0;
            kill(visit->game, SIGHUP);
            alarm(PARTING_MS / MS_PER_S);
        }
    }
    return game_finish(visit);
}

static void flush(struct visit *visit, struct buffer *output, bool to_stderr)
{
    for (send_output(visit, output, to_stderr);
         is_open(visit) && (output->size > 0 || is_writing(visit));
         send_output(visit, output, to_stderr)) {
        if (is_writing(visit) || ssh_channel_window_size(visit->channel) == 0) {
            pump(visit, -1, 0);
        }
    }
}

static void print(struct visit *visit, const char *text, bool to_stderr)
{
    struct buffer output = {0};
    for (; *text != '\0'; text++) {
        if (*text == '\n' && visit->terminal.has_pty) {
            buffer_append(&output, "\r", 1);
        }
        buffer_append(&output, text, 1);
    }
    flush(visit, &output, to_stderr);
    buffer_release(&output);
}

static int run_command(struct visit *visit)
{
    char *texts[2] = {NULL};
    size_t sizes[2];
    FILE *out = open_memstream(&texts[0], &sizes[0]);
    FILE *err = open_memstream(&texts[1], &sizes[1]);
    int status = command_run(visit, out, err);
    fclose(out);
    fclose(err);

    for (int i = 0; i < 2; i++) {
        print(visit, texts[i], i == 1);
        free(texts[i]);
    }
    return status;
}

static int serve(struct visit *visit, int listener_fd)
{
    uint8_t has_room = 0;
    if (write(listener_fd, &has_room, 1) != 1 || read(listener_fd, &has_room, 1) != 1 ||
        !has_room) {
        print(visit,
              "This gateway is full, or has too many players from your address. Try again later.\n",
              true);
        return EXIT_FAILURE;
    }

    struct error error;
    int status = run_command(visit);
    if (status != COMMAND_PLAYS) {
        return status;
    }
    if (!game_start(visit, &error)) {
        log_warning("%s", error.text);
        print(visit, error.text, true);
        return EXIT_FAILURE;
    }

    alarm(0);
    signal(SIGTERM, note_stop);
    log_info("%s connected from %s, %s", visit->ticket.config.name, visit->peer,
             visit->ticket.config.voucher.has_key ? "with a key" : "as a guest");
    status = relay(visit);
    log_info("%s disconnected", visit->ticket.config.name);
    return status;
}

static void prepare_ticket(struct visit *visit, const struct address *peer)
{
    const struct gateway *gateway = visit->gateway;
    struct client_config *config = &visit->ticket.config;
    *config = (struct client_config){.key = gateway->pass.key,
                                     .addresses = gateway->shard,
                                     .fetching = FETCH_TO_MEMORY,
                                     .knows_shard_key = true,
                                     .voucher.given = true};
    memcpy(config->shard_key, gateway->pass.shard_key, KEY_SIZE);
    memcpy(config->voucher.ip, peer->ip, IP_SIZE);
    address_format(peer, visit->peer);
}

static bool greet(struct visit *visit, int socket)
{
    /* libssh's own option for this does nothing on an accepted socket. */
    int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);

    visit->session = ssh_new();
    visit->event = ssh_event_new();
    if (visit->session == NULL || visit->event == NULL ||
        ssh_bind_accept_fd(visit->gateway->bind, visit->session, socket) != SSH_OK) {
        return false;
    }

    visit->callbacks = (struct ssh_server_callbacks_struct){
        .userdata = visit, .channel_open_request_session_function = on_channel};
    auth_install(visit);
    ssh_callbacks_init(&visit->callbacks);
    ssh_set_server_callbacks(visit->session, &visit->callbacks);
    ssh_set_counters(visit->session, &visit->traffic, NULL);
    if (ssh_handle_key_exchange(visit->session) != SSH_OK ||
        ssh_event_add_session(visit->event, visit->session) != SSH_OK) {
        return false;
    }

    fcntl(socket, F_SETFL, O_NONBLOCK);
    ssh_set_blocking(visit->session, 0);
    while (!visit->asked && is_open(visit)) {
        pump(visit, -1, 0);
    }
    return visit->asked;
}

/* Deadlines are alarms, which end the process wherever in libssh it may be waiting. */
void visit_run(const struct gateway *gateway, int socket, const struct address *peer,
               int listener_fd)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    alarm((unsigned)gateway->options->login_seconds);

    static struct visit visit;
    visit = (struct visit){.gateway = gateway, .pty = -1};
    prepare_ticket(&visit, peer);
    if (!greet(&visit, socket)) {
        return;
    }

    int status = serve(&visit, listener_fd);
    alarm(PARTING_MS / MS_PER_S);
    flush(&visit, &visit.output, false);
    if (is_open(&visit)) {
        ssh_channel_request_send_exit_status(visit.channel, status);
        ssh_channel_send_eof(visit.channel);
        ssh_channel_close(visit.channel);
    }
    while (is_connected(&visit)) {
        pump(&visit, -1, 0);
    }
}

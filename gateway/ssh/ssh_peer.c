#include "gateway/ssh/ssh_peer.h"

#include "gateway/ssh/session.h"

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
#include "gateway/ssh/auth.h"
#include "gateway/ssh/command.h"
#include "gateway/ssh/session_channel.h"
#include "gateway/ssh/keepalive.h"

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

static int on_pty(ssh_session ssh, ssh_channel channel, const char *type, int columns, int rows,
                  int width, int height, void *context)
{
    (void)ssh, (void)channel, (void)width, (void)height;
    struct session *session = context;
    game_note_terminal(&session->terminal, type);
    game_note_size(session, columns, rows);
    return SSH_OK;
}

static int on_resize(ssh_session ssh, ssh_channel channel, int columns, int rows, int width,
                     int height, void *session)
{
    (void)ssh, (void)channel, (void)width, (void)height;
    game_note_size(session, columns, rows);
    return SSH_OK;
}

static int on_variable(ssh_session ssh, ssh_channel channel, const char *name, const char *value,
                       void *context)
{
    (void)ssh, (void)channel;
    game_note_variable(&((struct session *)context)->terminal, name, value);
    return SSH_OK;
}

static int on_command(ssh_session ssh, ssh_channel channel, const char *command, void *context)
{
    (void)ssh, (void)channel;
    struct session *session = context;
    if (session->asked) {
        return SSH_ERROR;
    }

    session->asked = true;
    TEXT_COPY(session->command, command);
    return SSH_OK;
}

static int on_shell(ssh_session ssh, ssh_channel channel, void *session)
{
    return on_command(ssh, channel, "", session);
}

static int on_data(ssh_session ssh, ssh_channel channel, void *bytes, uint32_t size, int is_stderr,
                   void *context)
{
    (void)ssh, (void)channel, (void)is_stderr;
    struct session *session = context;
    buffer_append(&session->typed, bytes, MIN(size, MAX_TYPED - session->typed.size));
    return (int)size;
}

static ssh_channel on_channel(ssh_session ssh, void *context)
{
    struct session *session = context;
    if (!session->authenticated || session->channel != NULL ||
        (session->channel = ssh_channel_new(ssh)) == NULL) {
        return NULL;
    }

    session->channel_callbacks = (struct ssh_channel_callbacks_struct){
        .userdata = session,
        .channel_pty_request_function = on_pty,
        .channel_pty_window_change_function = on_resize,
        .channel_env_request_function = on_variable,
        .channel_shell_request_function = on_shell,
        .channel_exec_request_function = on_command,
        .channel_data_function = on_data,
    };
    ssh_callbacks_init(&session->channel_callbacks);
    ssh_set_channel_callbacks(session->channel, &session->channel_callbacks);
    return session->channel;
}

static bool is_connected(const struct session *session)
{
    return (ssh_get_status(session->ssh) & (SSH_CLOSED | SSH_CLOSED_ERROR)) == 0 &&
           ssh_is_connected(session->ssh);
}

static bool is_open(const struct session *session)
{
    return is_connected(session) &&
           (session->channel == NULL || !ssh_channel_is_closed(session->channel));
}

static bool is_writing(const struct session *session)
{
    return (ssh_get_poll_flags(session->ssh) & SSH_WRITE_PENDING) != 0;
}

/* libssh would queue without limit and then block, so it gets only what the peer can take now. */
static void send_output(struct session *session, struct buffer *output, bool to_stderr)
{
    uint32_t size =
        (uint32_t)MIN(MIN(output->size, CHUNK_SIZE), ssh_channel_window_size(session->channel));
    if (size > 0 && !is_writing(session)) {
        int written = (to_stderr ? ssh_channel_write_stderr
                                 : ssh_channel_write)(session->channel, output->bytes, size);
        buffer_consume(output, (size_t)MAX(written, 0));
    }
}

/* Waits for the peer and, if one is given, the pty. Returns what happened on the pty. */
static short pump(struct session *session, int pty, short pty_events)
{
    struct pollfd sources[] = {
        {.fd = ssh_get_fd(session->ssh),
         .events = (short)(POLLIN | (is_writing(session) ? POLLOUT : 0))},
        {.fd = pty, .events = pty_events},
    };
    poll(sources, COUNT_OF(sources), WAKE_EVERY_MS);
    if (sources[0].revents != 0) {
        ssh_event_dopoll(session->event, 0);
    }
    return sources[1].revents;
}

/* Returns whether the game is still there. */
static bool serve_pty(struct session *session, short happened)
{
    if (session->typed.size > 0) {
        ssize_t written = write(session->pty, session->typed.bytes, session->typed.size);
        buffer_consume(&session->typed, (size_t)MAX(written, 0));
    }
    if ((happened & (POLLIN | POLLHUP)) == 0) {
        return true;
    }

    uint8_t bytes[CHUNK_SIZE];
    ssize_t size = read(session->pty, bytes, sizeof bytes);
    buffer_append(&session->output, bytes, (size_t)MAX(size, 0));
    return size > 0 || (size < 0 && errno == EAGAIN);
}

/* While output waits for the peer the pty isn't read, so the game sees that and skips frames. */
static int relay(struct session *session)
{
    struct keepalive keepalive =
        keepalive_start(session->gateway->options->silence_seconds, clock_now_ms());

    for (bool running = true; running && is_open(session);) {
        short events = (short)((session->output.size == 0 ? POLLIN : 0) |
                               (session->typed.size > 0 ? POLLOUT : 0));
        running = serve_pty(session, pump(session, session->pty, events));
        send_output(session, &session->output, false);

        if (!keepalive_check(&keepalive, session->ssh, session->traffic.in_bytes, clock_now_ms())) {
            log_info("%s has stopped answering", session->ssh_login.config.name);
            break;
        }

        /* The game puts the player's terminal back before it goes. */
        if (stopping) {
            stopping = 0;
            kill(session->game, SIGHUP);
            alarm(PARTING_MS / MS_PER_S);
        }
    }
    return game_finish(session);
}

static void flush(struct session *session, struct buffer *output, bool to_stderr)
{
    for (send_output(session, output, to_stderr);
         is_open(session) && (output->size > 0 || is_writing(session));
         send_output(session, output, to_stderr)) {
        if (is_writing(session) || ssh_channel_window_size(session->channel) == 0) {
            pump(session, -1, 0);
        }
    }
}

static void print(struct session *session, const char *text, bool to_stderr)
{
    struct buffer output = {0};
    for (; *text != '\0'; text++) {
        if (*text == '\n' && session->terminal.has_pty) {
            buffer_append(&output, "\r", 1);
        }
        buffer_append(&output, text, 1);
    }
    flush(session, &output, to_stderr);
    buffer_release(&output);
}

static int run_command(struct session *session)
{
    char *texts[2] = {NULL};
    size_t sizes[2];
    FILE *out = open_memstream(&texts[0], &sizes[0]);
    FILE *err = open_memstream(&texts[1], &sizes[1]);
    int status = command_run(session, out, err);
    fclose(out);
    fclose(err);

    for (int i = 0; i < 2; i++) {
        print(session, texts[i], i == 1);
        free(texts[i]);
    }
    return status;
}

static int serve(struct session *session, int listener_fd)
{
    uint8_t has_room = 0;
    if (write(listener_fd, &has_room, 1) != 1 || read(listener_fd, &has_room, 1) != 1 ||
        !has_room) {
        print(session,
              "This gateway is full, or has too many players from your address. Try again later.\n",
              true);
        return EXIT_FAILURE;
    }

    struct error error;
    int status = run_command(session);
    if (status != COMMAND_PLAYS) {
        return status;
    }
    if (!game_start(session, &error)) {
        log_warning("%s", error.text);
        print(session, error.text, true);
        return EXIT_FAILURE;
    }

    alarm(0);
    signal(SIGTERM, note_stop);
    log_info("%s connected from %s, %s", session->ssh_login.config.name, session->peer,
             session->ssh_login.config.voucher.has_key ? "with a key" : "as a guest");
    status = relay(session);
    log_info("%s disconnected", session->ssh_login.config.name);
    return status;
}

static void prepare_login(struct session *session, const struct address *peer)
{
    const struct gateway *gateway = session->gateway;
    struct client_config *config = &session->ssh_login.config;
    *config = (struct client_config){.key = gateway->pass.key,
                                     .addresses = gateway->shard,
                                     .fetching = FETCH_TO_MEMORY,
                                     .knows_shard_key = true,
                                     .voucher.given = true};
    memcpy(config->shard_key, gateway->pass.shard_key, KEY_SIZE);
    memcpy(config->voucher.ip, peer->ip, IP_SIZE);
    address_format(peer, session->peer);
}

static bool greet(struct session *session, int socket)
{
    /* libssh's own option for this does nothing on an accepted socket. */
    int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);

    session->ssh = ssh_new();
    session->event = ssh_event_new();
    if (session->ssh == NULL || session->event == NULL ||
        ssh_bind_accept_fd(session->gateway->bind, session->ssh, socket) != SSH_OK) {
        return false;
    }

    session->callbacks = (struct ssh_server_callbacks_struct){
        .userdata = session, .channel_open_request_session_function = on_channel};
    auth_install(session);
    ssh_callbacks_init(&session->callbacks);
    ssh_set_server_callbacks(session->ssh, &session->callbacks);
    ssh_set_counters(session->ssh, &session->traffic, NULL);
    if (ssh_handle_key_exchange(session->ssh) != SSH_OK ||
        ssh_event_add_session(session->event, session->ssh) != SSH_OK) {
        return false;
    }

    fcntl(socket, F_SETFL, O_NONBLOCK);
    ssh_set_blocking(session->ssh, 0);
    while (!session->asked && is_open(session)) {
        pump(session, -1, 0);
    }
    return session->asked;
}

/* Deadlines are alarms, which end the process wherever in libssh it may be waiting. */
void session_run(const struct gateway *gateway, int socket, const struct address *peer,
                 int listener_fd)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    alarm((unsigned)gateway->options->login_seconds);

    static struct session session;
    session = (struct session){.gateway = gateway, .pty = -1};
    prepare_login(&session, peer);
    if (!greet(&session, socket)) {
        return;
    }

    int status = serve(&session, listener_fd);
    alarm(PARTING_MS / MS_PER_S);
    flush(&session, &session.output, false);
    if (is_open(&session)) {
        ssh_channel_request_send_exit_status(session.channel, status);
        ssh_channel_send_eof(session.channel);
        ssh_channel_close(session.channel);
    }
    while (is_connected(&session)) {
        pump(&session, -1, 0);
    }
}

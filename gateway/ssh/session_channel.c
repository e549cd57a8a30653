#include "gateway/ssh/session_channel.h"

#include <string.h>

#include "base/text.h"
#include "gateway/ssh/write_trial.h"

enum {
    /* libssh keeps buffers as large as the largest packet. */
    CHUNK_SIZE = 3900,
    CHUNKS_AT_ONCE = 8,
    MAX_TYPED_AHEAD = 4096,
};

static int on_resize(ssh_session ssh, ssh_channel channel, int columns, int rows, int width,
                     int height, void *context)
{
    (void)ssh, (void)channel, (void)width, (void)height;
    struct session_channel *session = context;
    session->terminal.columns = columns;
    session->terminal.rows = rows;
    if (session->game != NULL) {
        hosted_game_resize(session->game, columns, rows);
    }
    return SSH_OK;
}

static int on_pty(ssh_session ssh, ssh_channel channel, const char *type, int columns, int rows,
                  int width, int height, void *context)
{
    struct session_channel *session = context;
    session->has_pty = true;
    TEXT_COPY(session->terminal.type, type);
    return on_resize(ssh, channel, columns, rows, width, height, session);
}

static int on_variable(ssh_session ssh, ssh_channel channel, const char *name, const char *value,
                       void *context)
{
    static const char *const weakest_first[] = {"LANG", "LC_CTYPE", "LC_ALL"};

    (void)ssh, (void)channel;
    struct session_channel *session = context;
    if (value[0] == '\0') {
        return SSH_OK;
    }

    if (strcmp(name, "NO_COLOR") == 0) {
        session->terminal.no_colour = true;
    }
    for (int rank = session->locale_rank + 1; rank <= COUNT_OF(weakest_first); rank++) {
        if (strcmp(name, weakest_first[rank - 1]) == 0) {
            session->locale_rank = rank;
            session->terminal.encoding =
                repertoire_locale_names_utf8(value) ? ENCODING_UTF8 : ENCODING_OTHER;
        }
    }
    return SSH_OK;
}

static int on_command(ssh_session ssh, ssh_channel channel, const char *command, void *context)
{
    (void)ssh, (void)channel;
    struct session_channel *session = context;
    if (session->has_asked) {
        return SSH_ERROR;
    }

    session->has_asked = true;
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
    struct session_channel *session = context;
    struct buffer *ahead = &session->typed_ahead;
    if (session->game != NULL) {
        hosted_game_type(session->game, bytes, size);
    } else {
        buffer_append(ahead, bytes, MIN(size, MAX_TYPED_AHEAD - ahead->size));
    }
    return (int)size;
}

/* A write can read too, so this may come while it isn't the connection's turn. */
static void on_close(ssh_session ssh, ssh_channel channel, void *context)
{
    (void)ssh, (void)channel;
    schedule_wake(((struct session_channel *)context)->transport->task);
}

static ssh_channel on_channel(ssh_session ssh, void *context)
{
    struct session_channel *session = context;
    if (session->channel != NULL || (session->channel = ssh_channel_new(ssh)) == NULL) {
        return NULL;
    }

    session->callbacks = (struct ssh_channel_callbacks_struct){
        .userdata = session,
        .channel_pty_request_function = on_pty,
        .channel_pty_window_change_function = on_resize,
        .channel_env_request_function = on_variable,
        .channel_shell_request_function = on_shell,
        .channel_exec_request_function = on_command,
        .channel_data_function = on_data,
        .channel_close_function = on_close,
    };
    ssh_callbacks_init(&session->callbacks);
    ssh_set_channel_callbacks(session->channel, &session->callbacks);
    return session->channel;
}

/* With these set, libssh denies whatever has no callback. */
void session_channel_listen(struct session_channel *session, struct transport *transport)
{
    session->transport = transport;
    session->server_callbacks = (struct ssh_server_callbacks_struct){
        .userdata = session, .channel_open_request_session_function = on_channel};
    ssh_callbacks_init(&session->server_callbacks);
    ssh_set_server_callbacks(transport->ssh, &session->server_callbacks);
}

void session_channel_destroy(struct session_channel *session)
{
    buffer_release(&session->typed_ahead);
    buffer_release(&session->output);
    buffer_release(&session->error_output);
}

void session_channel_attach(struct session_channel *session, struct hosted_game *game)
{
    session->game = game;
    hosted_game_type(game, session->typed_ahead.bytes, session->typed_ahead.size);
    buffer_release(&session->typed_ahead);
}

/* libssh would queue without limit, so it gets only what the peer can take now. Returns how much
 * that was. */
static size_t send_chunk(struct session_channel *session, const uint8_t *bytes, size_t size,
                         bool as_error)
{
    struct transport *transport = session->transport;
    channel_writer *write = as_error ? ssh_channel_write_stderr : ssh_channel_write;
    size = MIN(MIN(size, CHUNK_SIZE), ssh_channel_window_size(session->channel));
    if (size == 0 || transport->is_abandoned || transport_is_writing(transport)) {
        return 0;
    }

    int sent;
    if (session->has_passed_trial) {
        sent = write(session->channel, bytes, (uint32_t)size);
    } else {
        sent = write_trial_run(write, session->channel, bytes,
                               (uint32_t)MIN(size, WRITE_TRIAL_SIZE), &transport->packets);
        session->has_passed_trial = sent == WRITE_TRIAL_SIZE;
        transport->is_abandoned = sent == WRITE_TRIAL_FAILED;
    }
    return (size_t)MAX(sent, 0);
}

static size_t send_some(struct session_channel *session, const uint8_t *bytes, size_t size,
                        bool as_error)
{
    size_t done = 0;
    for (size_t chunks = 0, sent = 1; chunks < CHUNKS_AT_ONCE && sent > 0; chunks++) {
        sent = send_chunk(session, bytes + done, size - done, as_error);
        done += sent;
    }
    return done;
}

static bool has_output(const struct session_channel *session)
{
    return session->output.size > 0 || session->error_output.size > 0;
}

void session_channel_write(struct session_channel *session, const uint8_t *bytes, size_t size)
{
    size_t sent = has_output(session) ? 0 : send_some(session, bytes, size, false);
    buffer_append(&session->output, bytes + sent, size - sent);
    transport_watch(session->transport);
    if (sent < size) {
        schedule_wake(session->transport->task);
    }
}

void session_channel_print(struct session_channel *session, const char *text, bool as_error)
{
    struct buffer *output = as_error ? &session->error_output : &session->output;
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        buffer_append(output, text, length);
        text += length;
        if (*text == '\n') {
            const char *line_end = session->has_pty ? "\r\n" : "\n";
            buffer_append(output, line_end, strlen(line_end));
            text++;
        }
    }
}

void session_channel_flush(struct session_channel *session)
{
    if (!has_output(session)) {
        return;
    }

    bool as_error = session->output.size == 0;
    struct buffer *output = as_error ? &session->error_output : &session->output;
    size_t sent = send_some(session, output->bytes, output->size, as_error);
    buffer_consume(output, sent);
    if (sent > 0 && has_output(session)) {
        schedule_wake(session->transport->task);
    }
}

bool session_channel_is_drained(const struct session_channel *session)
{
    return !has_output(session) && !transport_is_writing(session->transport);
}

bool session_channel_is_closed(const struct session_channel *session)
{
    return session->channel != NULL && ssh_channel_is_closed(session->channel);
}

void session_channel_close(struct session_channel *session, int exit_status)
{
    ssh_channel_request_send_exit_status(session->channel, exit_status);
    ssh_channel_send_eof(session->channel);
    ssh_channel_close(session->channel);
}

#include "web/play/websocket.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/macros.h"

enum {
    /* About 30 kB a second, which is ten times what a busy mouse sends. */
    US_PER_BYTE = 32,
    BURST_BYTES = 8 * WEBSOCKET_MAX_MESSAGE,

    /* Frames wait until all has left, so these are small: changes of mode, and answers to pings. */
    MAX_PIECES_UNSENT = 1024,
};

static bool would_block(void)
{
    return errno == EAGAIN || errno == EINTR;
}

static void charge(struct websocket *socket, size_t size)
{
    int64_t now_us = socket->heard_ms * 1000;
    socket->allowance_whole_us =
        MAX(socket->allowance_whole_us, now_us) + (int64_t)size * US_PER_BYTE;
    if (socket->allowance_whole_us - now_us > (int64_t)BURST_BYTES * US_PER_BYTE) {
        socket->state = WEBSOCKET_FLOODED;
    }
}

/* One read for each wake, so that the schedule can share out the processor. */
static ssize_t read_some(wslay_event_context_ptr framing, uint8_t *bytes, size_t size, int flags,
                         void *context)
{
    (void)flags;
    struct websocket *socket = context;
    if (socket->may_read) {
        socket->may_read = false;
        ssize_t count = recv(socket->fd, bytes, size, MSG_DONTWAIT);
        if (count > 0) {
            socket->heard_ms = clock_now_ms();
            charge(socket, (size_t)count);
            return count;
        }
        if (count == 0 || !would_block()) {
            socket->state = WEBSOCKET_CLOSED;
        }
    }

    wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

/* wslay gives a header and its payload apart. Gathered, they leave in one call. */
static ssize_t gather(wslay_event_context_ptr framing, const uint8_t *bytes, size_t size, int flags,
                      void *context)
{
    (void)framing, (void)flags;
    struct websocket *socket = context;
    buffer_append(&socket->unsent, bytes, size);
    socket->pieces_unsent++;
    return (ssize_t)size;
}

static void take_frame(wslay_event_context_ptr framing,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)framing;
    struct websocket *socket = context;
    if (!wslay_is_ctrl_frame(message->opcode) && message->msg_length > 0) {
        socket->take_message(socket, message->opcode == WSLAY_TEXT_FRAME, message->msg,
                             message->msg_length);
    }
}

static void note_ready(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    struct websocket *socket = context;
    socket->may_read = socket->may_read || (what & EV_READ) != 0;
    if (!schedule_wake(socket->task)) {
        event_del(socket->on_readable); /* until the task has rested */
    }
}

void websocket_open(struct websocket *socket, int fd, struct event_base *loop, struct task *task,
                    message_taker *take_message)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = read_some, .send_callback = gather, .on_msg_recv_callback = take_frame};

    *socket = (struct websocket){
        .heard_ms = clock_now_ms(),
        .fd = fd,
        .task = task,
        .take_message = take_message,
        .on_readable = event_new(loop, fd, EV_READ | EV_PERSIST, note_ready, socket),
        .on_writable = event_new(loop, fd, EV_WRITE, note_ready, socket),
    };
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (wslay_event_context_server_init(&socket->framing, &callbacks, socket) == 0) {
        wslay_event_config_set_max_recv_msg_length(socket->framing, WEBSOCKET_MAX_MESSAGE);
    } else {
        socket->state = WEBSOCKET_CLOSED;
    }
}

void websocket_destroy(struct websocket *socket)
{
    event_free(socket->on_readable);
    event_free(socket->on_writable);
    wslay_event_context_free(socket->framing);
    buffer_release(&socket->unsent);
}

/* False if the connection is lost, or the other end has long stopped reading. */
static bool flush(struct websocket *socket)
{
    struct buffer *unsent = &socket->unsent;
    if (wslay_event_send(socket->framing) != 0) {
        return false;
    }

    if (unsent->size > 0) {
        ssize_t sent = send(socket->fd, unsent->bytes, unsent->size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0 && !would_block()) {
            return false;
        }
        buffer_consume(unsent, (size_t)MAX(sent, 0));
    }

    if (unsent->size > 0) {
        event_add(socket->on_writable, NULL);
    } else {
        socket->pieces_unsent = 0;
    }
    return socket->pieces_unsent <= MAX_PIECES_UNSENT;
}

void websocket_advance(struct websocket *socket)
{
    if (socket->state == WEBSOCKET_OPEN && wslay_event_recv(socket->framing) != 0) {
        socket->state = WEBSOCKET_CLOSED;
    }

    /* wslay stops reading after the other end's goodbye, and after a frame that breaks a rule. */
    if (socket->state != WEBSOCKET_CLOSED &&
        (!flush(socket) || !wslay_event_want_read(socket->framing))) {
        socket->state = WEBSOCKET_CLOSED;
    }

    if (socket->state == WEBSOCKET_OPEN) {
        event_add(socket->on_readable, NULL);
    } else {
        event_del(socket->on_readable);
    }
}

static void send_message(struct websocket *socket, uint8_t opcode, const void *bytes, size_t size)
{
    if (socket->state == WEBSOCKET_CLOSED) {
        return;
    }

    wslay_event_queue_msg(socket->framing, &(struct wslay_event_msg){opcode, bytes, size});
    if (!flush(socket)) {
        socket->state = WEBSOCKET_CLOSED;
        schedule_wake(socket->task);
    }
}

void websocket_send_bytes(struct websocket *socket, const uint8_t *bytes, size_t size)
{
    send_message(socket, WSLAY_BINARY_FRAME, bytes, size);
}

void websocket_send_json(struct websocket *socket, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    if (text != NULL) {
        send_message(socket, WSLAY_TEXT_FRAME, text, strlen(text));
    }
    free(text);
    json_decref(value);
}

void websocket_ping(struct websocket *socket)
{
    send_message(socket, WSLAY_PING, "", 0);
}

void websocket_begin_closing(struct websocket *socket)
{
    if (socket->state != WEBSOCKET_CLOSED) {
        wslay_event_queue_close(socket->framing, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    }
    schedule_wake(socket->task);
}

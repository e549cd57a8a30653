/* Messages over a socket that has shaken hands, with wslay's framing. It never blocks, and bounds
 * what the other end can make it read or hold. */
#pragma once

#include <event2/event.h>
#include <jansson.h>
#include <wslay/wslay.h>

#include "base/buffer.h"
#include "gateway/hosting/schedule.h"

enum {
    WEBSOCKET_MAX_MESSAGE = 16384
};

enum websocket_state {
    WEBSOCKET_OPEN,
    WEBSOCKET_FLOODED, /* it reads no more, but can still say why */
    WEBSOCKET_CLOSED,
};

/* A message is text or bytes, and lasts until this returns. */
struct websocket;
typedef void message_taker(struct websocket *socket, bool is_text, const uint8_t *bytes,
                           size_t size);

/* It must not move while it is open. */
struct websocket {
    enum websocket_state state;
    int64_t heard_ms;

    int fd; /* the caller's to close */
    struct task *task;
    message_taker *take_message;
    wslay_event_context_ptr framing;
    struct event *on_readable;
    struct event *on_writable;
    bool may_read;
    int64_t allowance_whole_us; /* when it may send a whole burst again */
    struct buffer unsent;
    int pieces_unsent; /* added since that was last empty */
};

/* The task is woken whenever it should call websocket_advance(). */
void websocket_open(struct websocket *socket, int fd, struct event_base *loop, struct task *task,
                    message_taker *take_message);
void websocket_destroy(struct websocket *socket);

/* Takes the messages that have come, and sends what it can. */
void websocket_advance(struct websocket *socket);

void websocket_send_bytes(struct websocket *socket, const uint8_t *bytes, size_t size);

/* Takes the value over. */
void websocket_send_json(struct websocket *socket, json_t *value);
void websocket_ping(struct websocket *socket);

/* It is closed once the other end agrees. */
void websocket_begin_closing(struct websocket *socket);

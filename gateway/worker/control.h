/* The socket between the supervisor and one worker, from either end. */
#pragma once

#include "gateway/ssh/ssh_peer.h"

enum control_kind {
    /* From the supervisor. */
    CONTROL_CONNECTION, /* comes with its descriptor */
    CONTROL_ADMIT,
    CONTROL_REFUSE,
    CONTROL_PING,

    /* From the worker. */
    CONTROL_READY, /* it has the shard's assets, or has given up on them for now */
    CONTROL_LOGGED_IN,
    CONTROL_CLOSED,
    CONTROL_PONG,
};

struct control_message {
    enum control_kind kind;
    uint64_t connection;
    struct arrival arrival;
    struct hosting_figures figures; /* in a pong */
};

struct control {
    int fd;
    struct event *on_readable;
    struct event *on_writable;
    struct buffer unsent; /* whole messages */

    /* `fd` is the descriptor that came with it, or -1. Neither may close the control. */
    void (*take)(struct control *control, const struct control_message *message, int fd);

    /* The other end has gone, and the control is closed. */
    void (*note_end)(struct control *control);
};

/* Its two functions must be set. It must not move. */
void control_open(struct control *control, struct event_base *loop, int fd);

/* A closed one is left alone. */
void control_close(struct control *control);

static inline bool control_is_open(const struct control *control)
{
    return control->on_readable != NULL;
}

/* Keeps the message if the socket is full. A closed control drops it. */
void control_send(struct control *control, const struct control_message *message);

/* Sends a copy of the descriptor with it. False if that can't be done now. */
bool control_pass(struct control *control, const struct control_message *message, int fd);

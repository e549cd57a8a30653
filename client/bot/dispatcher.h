/* Acts on a program's lines in their order, each as soon as it may: after the answer to a request
 * before it, and never faster than a shard allows. */
#pragma once

#include "client/bot/line_reader.h"
#include "client/bot/line_writer.h"
#include "client/bot/order_slots.h"
#include "client/session/state.h"

/* What the next line waits for, after a request. */
enum request_wait {
    WAIT_FOR_NOTHING,
    WAIT_FOR_ANSWER,
    /* A match acknowledges a request before it is handled, so a `ROOM` may still be older. */
    WAIT_TO_SETTLE,
};

/* A zeroed one is ready. */
struct dispatcher {
    struct line_reader reader;
    struct order_slots orders;
    int64_t paced_to_ms; /* when its requests so far would have been made at the steady rate */
    int64_t settles_ms;  /* by then the last request has had any answer that it is to get */
    enum request_wait wait;
};

/* For a message that the client has just taken. */
void dispatcher_take_message(struct dispatcher *dispatcher, const struct client *client,
                             const struct message *message);

/* Bad lines are answered through the writer. Returns when it next needs to be called. */
int64_t dispatcher_advance(struct dispatcher *dispatcher, struct client *client,
                           struct line_writer *writer, int64_t now_ms);

/* Whether all that it has sent has had its effect. */
bool dispatcher_is_settled(const struct dispatcher *dispatcher, const struct client *client,
                           int64_t now_ms);

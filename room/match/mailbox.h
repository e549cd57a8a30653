/* The datagrams that wait for a match's next tick. The main loop posts and the match thread takes.
 * Each connection has a quota per take, beyond which its datagrams are dropped, so one sender can't
 * crowd out a room. That is also what bounds its size. */
#pragma once

#include "base/buffer.h"
#include "proto/transport/datagram.h"

#include <pthread.h>
#include <stdbool.h>

/* Kept by the poster for each connection. */
struct mailbox_quota {
    uint32_t generation;
    size_t used;
};

struct mailbox {
    pthread_mutex_t lock;
    struct buffer filling;
    uint32_t generation; /* counts the takes */

    /* The match thread's alone. */
    struct buffer taken;
    size_t read;
};

void mailbox_init(struct mailbox *mailbox);
void mailbox_destroy(struct mailbox *mailbox);

bool mailbox_post(struct mailbox *mailbox, struct mailbox_quota *quota,
                  const struct datagram *datagram);

/* Takes everything posted so far, to be read with mailbox_next(). */
void mailbox_take(struct mailbox *mailbox);
bool mailbox_next(struct mailbox *mailbox, struct datagram *datagram);

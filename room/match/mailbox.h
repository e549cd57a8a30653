/* The datagrams that wait for a match's next tick. The main loop posts and the match thread takes.
 * Each connection has a quota per tick, beyond which its datagrams are dropped, so one sender can't
 * crowd out a room. */
#pragma once

#include <pthread.h>

#include "proto/datagram.h"

/* Kept by the poster for each connection. */
struct mailbox_quota {
    uint32_t generation;
    size_t used;
};

struct mailbox {
    pthread_mutex_t lock;
    size_t capacity;
    uint8_t *filling;
    size_t filled;
    uint32_t generation; /* counts the takes */

    /* The match thread's alone. */
    uint8_t *taken;
    size_t taken_size;
    size_t read;
};

void mailbox_init(struct mailbox *mailbox, int connection_count);
void mailbox_destroy(struct mailbox *mailbox);

bool mailbox_post(struct mailbox *mailbox, struct mailbox_quota *quota,
                  const struct datagram *datagram);

/* Takes everything posted so far, to be read with mailbox_next(). */
void mailbox_take(struct mailbox *mailbox);
bool mailbox_next(struct mailbox *mailbox, struct datagram *datagram);

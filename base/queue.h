/* A bounded queue between threads. Items carry their own link, so pushing never allocates.
 *
 * When it is full, queue_has_room() says so and the producer holds its work back; nothing is ever
 * dropped. Items whose number is bounded anyway, such as one reply per request, skip that check. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

struct queue_item {
    struct queue_item *next;
};

struct queue {
    pthread_mutex_t lock;
    struct queue_item *first;
    struct queue_item **end;
    _Atomic int length;
    int limit;
    int wake_fd; /* readable while items wait, or -1 if the consumer polls */
};

/* A queue that `wakes` has a descriptor for its consumer to sleep on. False if none is left. */
bool queue_init(struct queue *queue, int limit, bool wakes);
void queue_destroy(struct queue *queue);

bool queue_has_room(const struct queue *queue);
void queue_push(struct queue *queue, struct queue_item *item);

/* Takes everything, oldest first, as a list. */
struct queue_item *queue_take(struct queue *queue);

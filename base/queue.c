#include "base/queue.h"

#include <sys/eventfd.h>
#include <unistd.h>

bool queue_init(struct queue *queue, int limit, bool wakes)
{
    pthread_mutex_init(&queue->lock, NULL);
    queue->first = NULL;
    queue->end = &queue->first;
    queue->length = 0;
    queue->limit = limit;
    queue->wake_fd = wakes ? eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) : -1;
    return !wakes || queue->wake_fd >= 0;
}

void queue_destroy(struct queue *queue)
{
    if (queue->wake_fd >= 0) {
        close(queue->wake_fd);
    }
    pthread_mutex_destroy(&queue->lock);
}

bool queue_has_room(const struct queue *queue)
{
    return queue->length < queue->limit;
}

void queue_push(struct queue *queue, struct queue_item *item)
{
    item->next = NULL;

    pthread_mutex_lock(&queue->lock);
    *queue->end = item;
    queue->end = &item->next;
    if (queue->length++ == 0 && queue->wake_fd >= 0) {
        eventfd_write(queue->wake_fd, 1);
    }
    pthread_mutex_unlock(&queue->lock);
}

struct queue_item *queue_take(struct queue *queue)
{
    if (queue->length == 0 && queue->wake_fd < 0) {
        return NULL;
    }

    pthread_mutex_lock(&queue->lock);
    struct queue_item *items = queue->first;
    queue->first = NULL;
    queue->end = &queue->first;
    queue->length = 0;
    if (items != NULL && queue->wake_fd >= 0) {
        eventfd_t ignored;
        eventfd_read(queue->wake_fd, &ignored);
    }
    pthread_mutex_unlock(&queue->lock);
    return items;
}

#include "room/match/mailbox.h"

#include <string.h>

#include "base/memory.h"

/* One full datagram and several small ones. A client usually sends less than one small one a tick.
 */
enum {
    QUOTA_BYTES = MAX_DATAGRAM + 500
};

void mailbox_init(struct mailbox *mailbox, int connection_count)
{
    *mailbox = (struct mailbox){.capacity = (size_t)connection_count * QUOTA_BYTES};
    pthread_mutex_init(&mailbox->lock, NULL);
    mailbox->filling = memory_resize(NULL, mailbox->capacity);
    mailbox->taken = memory_resize(NULL, mailbox->capacity);
}

void mailbox_destroy(struct mailbox *mailbox)
{
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox->filling);
    free(mailbox->taken);
}

bool mailbox_post(struct mailbox *mailbox, struct mailbox_quota *quota,
                  const struct datagram *datagram)
{
    size_t size = sizeof *datagram + datagram->size;

    pthread_mutex_lock(&mailbox->lock);
    if (quota->generation != mailbox->generation) {
        *quota = (struct mailbox_quota){.generation = mailbox->generation};
    }

    bool fits = quota->used + size <= QUOTA_BYTES && mailbox->filled + size <= mailbox->capacity;
    if (fits) {
        memcpy(mailbox->filling + mailbox->filled, datagram, sizeof *datagram);
        memcpy(mailbox->filling + mailbox->filled + sizeof *datagram, datagram->bytes,
               datagram->size);
        mailbox->filled += size;
        quota->used += size;
    }
    pthread_mutex_unlock(&mailbox->lock);
    return fits;
}

void mailbox_take(struct mailbox *mailbox)
{
    uint8_t *emptied = mailbox->taken;
    mailbox->read = 0;

    pthread_mutex_lock(&mailbox->lock);
    mailbox->taken = mailbox->filling;
    mailbox->taken_size = mailbox->filled;
    mailbox->filling = emptied;
    mailbox->filled = 0;
    mailbox->generation++;
    pthread_mutex_unlock(&mailbox->lock);
}

bool mailbox_next(struct mailbox *mailbox, struct datagram *datagram)
{
    if (mailbox->read == mailbox->taken_size) {
        return false;
    }

    memcpy(datagram, mailbox->taken + mailbox->read, sizeof *datagram);
    datagram->bytes = mailbox->taken + mailbox->read + sizeof *datagram;
    mailbox->read += sizeof *datagram + datagram->size;
    return true;
}

#include "room/match/mailbox.h"

#include <string.h>

/* One full datagram and several small ones. A client usually sends less than one small one a tick.
 */
enum {
    QUOTA_BYTES = MAX_DATAGRAM + 500
};

void mailbox_init(struct mailbox *mailbox)
{
    *mailbox = (struct mailbox){0};
    pthread_mutex_init(&mailbox->lock, NULL);
}

void mailbox_destroy(struct mailbox *mailbox)
{
    pthread_mutex_destroy(&mailbox->lock);
    buffer_release(&mailbox->filling);
    buffer_release(&mailbox->taken);
}

bool mailbox_post(struct mailbox *mailbox, struct mailbox_quota *quota,
                  const struct datagram *datagram)
{
    size_t size = sizeof *datagram + datagram->size;

    pthread_mutex_lock(&mailbox->lock);
    if (quota->generation != mailbox->generation) {
        *quota = (struct mailbox_quota){.generation = mailbox->generation};
    }
    bool fits = quota->used + size <= QUOTA_BYTES;
    if (fits) {
        buffer_append(&mailbox->filling, datagram, sizeof *datagram);
        buffer_append(&mailbox->filling, datagram->bytes, datagram->size);
        quota->used += size;
    }
    pthread_mutex_unlock(&mailbox->lock);
    return fits;
}

void mailbox_take(struct mailbox *mailbox)
{
    struct buffer emptied = mailbox->taken;
    emptied.size = 0;
    mailbox->read = 0;

    pthread_mutex_lock(&mailbox->lock);
    mailbox->taken = mailbox->filling;
    mailbox->filling = emptied;
    mailbox->generation++;
    pthread_mutex_unlock(&mailbox->lock);
}

bool mailbox_next(struct mailbox *mailbox, struct datagram *datagram)
{
    if (mailbox->read == mailbox->taken.size) {
        return false;
    }

    memcpy(datagram, mailbox->taken.bytes + mailbox->read, sizeof *datagram);
    datagram->bytes = mailbox->taken.bytes + mailbox->read + sizeof *datagram;
    mailbox->read += sizeof *datagram + datagram->size;
    return true;
}

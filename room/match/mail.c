#include "room/match/mail.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/memory.h"

struct mail *mail_new(const struct mail *header, const void *bytes, size_t size)
{
    struct mail *mail = memory_new(1, sizeof *mail + size);
    *mail = *header;
    mail->size = size;
    if (size > 0) {
        memcpy(mail->bytes, bytes, size);
    }
    return mail;
}

void mail_discard_all(struct queue *queue)
{
    for (struct queue_item *item = queue_take(queue); item != NULL;) {
        struct mail *mail = CONTAINER_OF(item, struct mail, item);
        item = item->next;
        if (mail->kind == MAIL_ROUND) {
            free(mail->result);
        }
        free(mail);
    }
}

#include "room/match/mail.h"

#include <string.h>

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

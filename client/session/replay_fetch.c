#include "client/session/replay_fetch.h"

#include <string.h>

/* Slower than the shard's limit on requests. */
enum {
    PART_EVERY_MS = 25
};

void replay_fetch_begin(struct replay_fetch *fetch, const struct match_id *id)
{
    replay_fetch_clear(fetch);
    fetch->state = REPLAY_FETCH_DUE;
    fetch->next.id = *id;
}

void replay_fetch_clear(struct replay_fetch *fetch)
{
    buffer_release(&fetch->bytes);
    *fetch = (struct replay_fetch){0};
}

void replay_fetch_take_part(struct replay_fetch *fetch, const struct replay_part *part,
                            int64_t now_ms)
{
    if (fetch->state != REPLAY_FETCH_ASKED ||
        memcmp(&part->asked, &fetch->next, sizeof part->asked) != 0) {
        return;
    }

    buffer_append(&fetch->bytes, part->bytes, (size_t)part->bytes_size);
    fetch->size = part->size;
    fetch->next.offset += part->bytes_size;
    fetch->due_ms = now_ms + PART_EVERY_MS;
    fetch->state = fetch->next.offset < part->size && part->bytes_size > 0 ? REPLAY_FETCH_DUE
                                                                           : REPLAY_FETCH_WHOLE;
}

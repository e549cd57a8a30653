#include "shardd/cluster/remote_shards.h"

#include <stdlib.h>
#include <string.h>

struct remote_shard *remote_shards_find(const struct remote_shards *shards, const char *id)
{
    for (int i = 0; i < shards->count; i++) {
        if (strcmp(shards->all[i].id, id) == 0) {
            return &shards->all[i];
        }
    }
    return NULL;
}

const struct remote_shard *remote_shards_find_room(const struct remote_shards *shards,
                                                   const char *folded)
{
    for (int i = 0; i < shards->count; i++) {
        const struct shared_rooms *rooms = &shards->all[i].rooms;
        for (int j = 0; j < rooms->count; j++) {
            if (strcmp(rooms->all[j].folded, folded) == 0) {
                return &shards->all[i];
            }
        }
    }
    return NULL;
}

bool remote_shards_replace(struct remote_shards *shards, struct remote_shards *newer)
{
    bool has_news = newer->count != shards->count;
    for (int i = 0; i < newer->count; i++) {
        struct remote_shard *shard = &newer->all[i];
        struct remote_shard *known = remote_shards_find(shards, shard->id);
        if (shard->has_new_rooms) {
            has_news = true;
        } else if (known != NULL) {
            shard->rooms = known->rooms;
            known->rooms = (struct shared_rooms){0};
        }
    }

    remote_shards_free(shards);
    *shards = *newer;
    *newer = (struct remote_shards){0};
    return has_news;
}

void remote_shards_free(struct remote_shards *shards)
{
    for (int i = 0; i < shards->count; i++) {
        free(shards->all[i].rooms.all);
    }
    free(shards->all);
    *shards = (struct remote_shards){0};
}

#include "shardd/cluster/remote_shards.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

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

static void drop_unlisted(struct remote_shards *shards, const struct remote_shards *listed)
{
    int kept = 0;
    for (int i = 0; i < shards->count; i++) {
        if (remote_shards_find(listed, shards->all[i].id) != NULL) {
            shards->all[kept++] = shards->all[i];
        } else {
            free(shards->all[i].rooms.all);
        }
    }
    shards->count = kept;
}

bool remote_shards_update(struct remote_shards *shards, struct remote_shards *changed, bool are_all)
{
    int old_count = shards->count;
    if (are_all) {
        drop_unlisted(shards, changed);
    }
    for (int i = 0; i < shards->count; i++) {
        shards->all[i].summary.player_count -= shards->all[i].players_sent;
        shards->all[i].players_sent = 0;
    }

    bool has_news = shards->count != old_count;
    for (int i = 0; i < changed->count; i++) {
        struct remote_shard *shard = &changed->all[i];
        struct remote_shard *known = remote_shards_find(shards, shard->id);
        has_news = has_news || known == NULL || shard->has_new_rooms;
        if (known == NULL) {
            known = ARRAY_APPEND(shards);
        }

        if (shard->has_new_rooms) {
            free(known->rooms.all);
        } else {
            shard->rooms = known->rooms;
        }
        *known = *shard;
        shard->rooms = (struct shared_rooms){0};
    }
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

#include "shardd/rooms/catalogs.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "shardd/rooms/room.h"

/* Long enough to be asked about a download, and to make it. */
enum {
    PLACE_HELD_MS = 60000
};

struct edition {
    struct edition *next;
    struct catalog *catalog;
};

static bool has_same_files(const struct catalog *a, const struct catalog *b)
{
    bool same = a->files.count == b->files.count;
    for (int i = 0; same && i < a->files.count; i++) {
        same = memcmp(a->files.assets[i].hash, b->files.assets[i].hash, ASSET_HASH_SIZE) == 0;
    }
    return same;
}

const struct catalog *edition_keep(struct shard *shard, struct catalog *catalog)
{
    if (has_same_files(shard->catalog, catalog)) {
        catalog_free(catalog);
        return shard->catalog;
    }

    struct edition *edition = memory_new(1, sizeof *edition);
    *edition = (struct edition){shard->editions, catalog};
    shard->editions = edition;
    shard->has_old_catalogs = true;
    return catalog;
}

bool edition_publish(struct shard *shard, struct catalog *catalog)
{
    const struct catalog *kept = edition_keep(shard, catalog);
    if (kept == shard->catalog) {
        return false;
    }

    shard->catalog = kept;
    edition_sweep(shard);
    return true;
}

static const struct catalog *catalog_of_place(const struct shard *shard,
                                              const struct player *player)
{
    return player != NULL && player->room != NULL ? player->room->catalog : shard->catalog;
}

const struct catalog *edition_for_name(const struct shard *shard, const char *folded)
{
    return catalog_of_place(shard, player_find(shard, folded));
}

bool edition_refresh(struct shard *shard, struct player *player)
{
    if (player->session == NULL || player->watched != NULL ||
        player->session->catalog == catalog_of_place(shard, player)) {
        return false;
    }

    session_dismiss(shard, player->session, REFUSAL_ASSETS_CHANGED);
    player->held_until_ms = shard->now_ms + PLACE_HELD_MS;
    return true;
}

static bool is_in_use(const struct shard *shard, const struct catalog *catalog)
{
    bool used = catalog == shard->catalog;
    const struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        used |= room->catalog == catalog;
    }

    const struct session *session;
    TAILQ_FOREACH (session, &shard->sessions, link) {
        used |= session->catalog == catalog;
    }
    return used;
}

static void free_edition(struct edition **place)
{
    struct edition *edition = *place;
    *place = edition->next;
    catalog_free(edition->catalog);
    free(edition);
}

void edition_sweep(struct shard *shard)
{
    if (!shard->has_old_catalogs) {
        return;
    }
    shard->has_old_catalogs = false;

    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (room->catalog != shard->catalog && !room->closed && room_is_idle(shard, room)) {
            room_renew_assets(shard, room);
        }
        shard->has_old_catalogs |= room->catalog != shard->catalog;
    }

    struct session *session;
    TAILQ_FOREACH (session, &shard->sessions, link) {
        if (session->player != NULL) {
            edition_refresh(shard, session->player);
        }
        shard->has_old_catalogs |= session->catalog != NULL && session->catalog != shard->catalog;
    }

    for (struct edition **place = &shard->editions; *place != NULL;) {
        if (is_in_use(shard, (*place)->catalog)) {
            place = &(*place)->next;
        } else {
            free_edition(place);
        }
    }
}

void edition_free_all(struct shard *shard)
{
    while (shard->editions != NULL) {
        free_edition(&shard->editions);
    }
}

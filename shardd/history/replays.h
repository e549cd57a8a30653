/* Records replays: passes the matches' journals to the store, and keeps the files within the
 * limits.
 */
#pragma once

#include "shardd/rooms/room.h"

/* Owned by the main loop. */
struct replays {
    const struct context *context;
    struct store *store;
    const struct rooms *rooms;

    size_t bytes_waiting;
    int64_t bytes_since_pruning;
    int64_t prunes_ms;
    uint32_t settings_version; /* at the last pruning */
    bool is_failing;
    bool has_files; /* for whose age even an empty shard must wake */

    struct replay_assets *assets[PACK_COUNT]; /* of the last match, by the last pack that it used */

    struct replay_pruning *pruning; /* between two slices; otherwise NULL */
    bool is_slicing;
    int64_t slices_ms;
};

void replays_destroy(struct replays *replays);

void replays_take_journal(struct replays *replays, struct room *room, const struct mail *mail);

/* The room where that match is still going on, or NULL. */
struct room *replays_find_room(const struct replays *replays, const uint8_t id[MATCH_ID_SIZE]);

/* Returns when it next needs to. */
int64_t replays_advance(struct replays *replays);

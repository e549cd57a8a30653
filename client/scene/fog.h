/* Which ground the player's side sees, square by square. It is only for the picture: the shard
 * decides what is sent. */
#pragma once

#include "client/scene/scene.h"

enum {
    FOG_SQUARES = MAX_MAP_TILES /* each way, at most */
};

/* A zeroed one is ready. */
struct fog {
    int32_t square_size;
    uint64_t eyes; /* a digest of the squares that it was seen from */
    int64_t surveyed_ms;
    uint8_t seen[FOG_SQUARES][FOG_SQUARES / 8];
};

/* Once a frame. It does the work only a few times a second, and only if someone has moved. */
void fog_update(struct fog *fog, const struct scene *scene, const struct arena *arena);

static inline bool fog_shows_square(const struct fog *fog, int column, int row)
{
    return column >= 0 && row >= 0 && column < FOG_SQUARES && row < FOG_SQUARES &&
           (fog->seen[row][column / 8] >> column % 8 & 1) != 0;
}

/* A match's map while things are drawn on it, and the marks that they share. Shape alone tells the
 * player's own vehicle from an ally's and an enemy's, so nothing depends on colour. */
#pragma once

#include "client/model/banner.h"
#include "client/scene/effects.h"
#include "tui-client/draw/map.h"

enum {
    BLINK_MS = 150
};

struct stage {
    struct canvas *canvas;
    const struct map *map;
    const struct scene *scene;
    bool frugal; /* foam and aim change as few cells as they can */
};

extern const enum ink tone_inks[TONE_COUNT];
enum ink stage_ink(enum allegiance allegiance);
uint32_t stage_badge(const struct canvas *canvas, enum allegiance allegiance);

/* The nearest of eight directions, clockwise from east, and an arrow for it. */
int stage_octant(float heading);
uint32_t stage_arrow(const struct canvas *canvas, float heading);

/* These draw nothing outside the map. */
void stage_put(const struct stage *stage, struct screen_spot at, uint32_t glyph,
               struct style style);
void stage_put_at(const struct stage *stage, struct spot spot, uint32_t glyph, struct style style);

/* One of a cell's eight braille dots. Dots of one ink share a cell. */
void stage_put_dot(const struct stage *stage, struct screen_spot at, struct style style);

/* A small mark that stays off the land. */
void stage_put_speck(const struct stage *stage, struct spot spot, char ascii, enum ink ink);

/* The cells that a circle may touch, cut to the map. */
struct rect stage_cells_around(const struct stage *stage, struct spot centre, float radius);

/* From the middle of a cell to a spot, squared. */
static inline float stage_distance_squared(const struct stage *stage, int x, int y,
                                           struct spot spot)
{
    const struct map *map = stage->map;
    float across =
        map->corner.x + ((float)(x - map->rect.x) + 0.5F) * map->units_per_column - spot.x;
    float down = map->corner.y + ((float)(y - map->rect.y) + 0.5F) * map->units_per_row - spot.y;
    return across * across + down * down;
}

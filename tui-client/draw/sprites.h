/* Everything that moves on the map. Shape alone tells the player's own vehicle from an ally's and
 * an enemy's, so nothing depends on colour. */
#pragma once

#include "client/scene/effects.h"
#include "tui-client/draw/map.h"

struct stage {
    struct canvas *canvas;
    const struct map *map;
    const struct scene *scene;
    bool frugal; /* foam and aim change as few cells as they can */
};

void sprites_draw_foam(const struct stage *stage, const struct effects *effects);

/* Where the selected weapon points, and the heading that was ordered. */
void sprites_draw_aim(const struct stage *stage, const struct arena *arena);
void sprites_draw_shots(const struct stage *stage);
void sprites_draw_vehicles(const struct stage *stage);
void sprites_draw_volcano(const struct stage *stage, const struct sea *sea);

/* Each vehicle as one cell, for the minimap. */
void sprites_draw_pips(const struct stage *stage);
void sprites_draw_blasts(const struct stage *stage, const struct effects *effects);

/* A name over a vehicle, or under it at the top of the map. */
void sprites_draw_label(const struct stage *stage, const struct scene_vehicle *vehicle,
                        const char *text);

enum ink sprites_ink(enum allegiance allegiance);
uint32_t sprites_badge(const struct canvas *canvas, enum allegiance allegiance);

/* An arrow for the nearest of eight directions. */
uint32_t sprites_arrow(const struct canvas *canvas, float heading);

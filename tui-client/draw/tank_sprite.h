/* A tank from close up: a solid hull of one size, pointed in one of eight directions, and its
 * barrels at any angle. */
#pragma once

#include "tui-client/draw/stage.h"

enum {
    /* From its middle cell to the end of a barrel. */
    TANK_REACH_COLUMNS = 4,
    TANK_REACH_ROWS = 2
};

/* Whether the map is near enough for it. */
bool tank_sprite_fits(const struct stage *stage);
void tank_sprite_draw(const struct stage *stage, const struct scene_vehicle *seen);

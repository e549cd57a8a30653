/* Draws the lobby's spawn points and their crews. */
#pragma once

#include "client/model/roster.h"
#include "tui-client/draw/painter.h"

void crews_draw_list(struct canvas *canvas, struct rect area, const struct roster *roster,
                     const struct app *app);
void crews_draw_points(struct canvas *canvas, const struct map *map, const struct roster *roster,
                       const struct lobby_screen *lobby);

/* Vehicles on the map. */
#pragma once

#include "tui-client/draw/stage.h"

void sprites_draw_vehicles(const struct stage *stage);

/* Each vehicle and zone as one cell, for the minimap. */
void sprites_draw_pips(const struct stage *stage);

/* The cells that one covers, which labels keep clear of. */
struct rect sprites_cells_of(const struct stage *stage, const struct scene_vehicle *seen);

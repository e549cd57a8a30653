/* The war's map as it stands, with what is marked on it. Each function needs a client for which
 * war_is_on(). */
#pragma once

#include "gfx-client/draw/widgets.h"
#include "gfx-client/war/atlas.h"

/* Each place that shows the map keeps a picture of its own size. */
struct war_maps {
    struct atlas whole;
    struct atlas card;
    struct atlas report;
};

void war_maps_free(struct war_maps *maps);

colour war_map_side_colour(const struct gfx *gfx, int side);

/* The country, its owners and the front line. */
void war_map_draw(struct gfx *gfx, struct atlas *atlas, struct box area);

/* The rest follow war_map_draw(). For a large map: every name, hold, home and battle. */
void war_map_label(struct gfx *gfx, const struct atlas *atlas, struct box bounds, int chosen);

/* For a small one: only homes and battles. */
void war_map_pin(struct gfx *gfx, const struct atlas *atlas);

/* How firmly a side holds a region, as a bar. */
void war_map_draw_hold(struct gfx *gfx, struct box box, int side, int hold);

/* Who holds what on a campaign's map: the factions' colours, the borders and the front line. */
#pragma once

#include "gfx-client/draw/display.h"
#include "gfx-client/war/chart.h"

struct territory {
    region_set second_side; /* the rest are the first's */
    colour paints[TEAM_SIDES];
};

/* Lays it over the relief. `borders` are the distances to any zone's. Returns 0xAARRGGBB pixels,
 * which the caller frees. */
uint32_t *territory_paint(const struct territory *territory, const struct campaign *campaign,
                          const struct chart *chart, const colour *relief, const float *borders);

/* The country on a campaign's map, whoever holds it: hills, woods, peaks, shores and deeps. */
#pragma once

#include "gfx-client/draw/display.h"
#include "gfx-client/war/chart.h"

bool relief_is_water(const struct campaign *campaign, int zone);

/* A colour for each of the chart's pixels. The caller frees them. */
colour *relief_paint(const struct chart *chart, const struct campaign *campaign);

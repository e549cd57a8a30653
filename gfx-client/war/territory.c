#include "gfx-client/war/territory.h"

#include "base/macros.h"
#include "base/memory.h"
#include "gfx-client/war/relief.h"

#include <math.h>
#include <stdlib.h>

enum {
    INK = 0x10141e,
    FRONT_LINE = 0xff3b30,

    /* In the chart's units of length. */
    HATCH_GAP = 9,
    RIBBON_WIDTH = 13,
    FRONT_GLOW_WIDTH = 30,

    LEAST_HATCH_PIXELS = 5,
};

static int side_of(const struct territory *territory, int region)
{
    return (territory->second_side & region_bit(region)) != 0 ? 1 : 0;
}

/* How much of a pixel a line covers, from both in pixels. */
static float cover(float distance, float half_width)
{
    return CLAMP(half_width + 0.5F - distance, 0, 1);
}

/* The ground keeps its light and shade. */
static colour dye(colour ground, colour paint)
{
    colour dyed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        dyed |= ((ground >> shift & 0xFF) * (paint >> shift & 0xFF) / 0xFF) << shift;
    }
    return colour_mix(ground, dyed, 0.8F);
}

/* A wash would turn water to mud. Each side's lines lean their own way, which needs no colour. */
static float hatching(const struct chart *chart, int index, int side)
{
    int gap = MAX((int)(HATCH_GAP * chart->grain), LEAST_HATCH_PIXELS);
    int x = index % chart->width;
    int y = index / chart->width;
    int along = (side == 0 ? x + y : x + chart->height - y) % gap;
    return cover((float)MIN(along, gap - along), 0.8F * chart->grain);
}

static colour paint_region(const struct chart *chart, int index, bool is_water, int side,
                           colour paint, colour ground, float border)
{
    float ribbon = chart_nearness(border, RIBBON_WIDTH * chart->grain);
    if (is_water) {
        ground = colour_mix(ground, paint, 0.5F * hatching(chart, index, side) + 0.3F * ribbon);
        return colour_mix(ground, paint, 0.85F * cover(border, 2.2F * chart->grain));
    }
    return colour_mix(dye(ground, paint), paint, 0.45F * ribbon);
}

static colour add_front(colour ground, colour paint, float distance, float grain)
{
    float half_width = MAX(2.1F * grain, 1);
    ground = colour_mix(ground, paint, 0.9F * chart_nearness(distance, FRONT_GLOW_WIDTH * grain));
    ground = colour_mix(ground, INK, 0.9F * cover(distance, 1.9F * half_width));
    return colour_mix(ground, FRONT_LINE, cover(distance, half_width));
}

uint32_t *territory_paint(const struct territory *territory, const struct campaign *campaign,
                          const struct chart *chart, const colour *relief, const float *borders)
{
    struct grouping sides;
    for (int zone = 0; zone < ZONE_COUNT; zone++) {
        sides.of[zone] =
            (int8_t)(campaign_has_region(campaign, zone) ? side_of(territory, zone) : NO_GROUP);
    }
    float *fronts = chart_measure(chart, &sides);

    int count = chart->width * chart->height;
    uint32_t *pixels = memory_new((size_t)count, sizeof *pixels);
    for (int i = 0; i < count; i++) {
        int zone = chart->zones[i];
        colour ground = relief[i];
        if (sides.of[zone] != NO_GROUP) {
            colour paint = territory->paints[sides.of[zone]];
            ground = paint_region(chart, i, relief_is_water(campaign, zone), sides.of[zone], paint,
                                  ground, borders[i]);
            ground = colour_mix(ground, INK, 0.8F * cover(borders[i], 0.85F * chart->grain));
            ground = add_front(ground, paint, fronts[i], chart->grain);
        }
        pixels[i] = 0xFF000000 | ground;
    }

    free(fronts);
    return pixels;
}

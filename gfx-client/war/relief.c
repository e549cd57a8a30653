#include "gfx-client/war/relief.h"

#include "base/macros.h"
#include "base/memory.h"
#include "gfx-client/draw/noise.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEEP_SEA = 0x0b2642,
    SHELF = 0x12466e,
    SHALLOWS = 0x2a7c98,
    SHORELINE = 0x0b1c28,
    SAND = 0xf4ead0,
    PLAIN = 0xd2d0b8,
    WOODS = 0x7e9478,
    ROCK = 0x77757a,
    SNOW = 0xf4f6fa,

    /* In the chart's units of length. */
    SHELF_WIDTH = 60,
    SHALLOWS_WIDTH = 15,
    RIPPLE_GAP = 6,
    FOOTHILLS_WIDTH = 22,
    GRID_GAP = 100,
    TREE_GAP = 6,
    SNOW_LINE = 24,
};

/* What is known of a pixel. */
struct place {
    struct spot at;
    float pixel; /* its size */
    float coast; /* how far off that is */
    float height;
    float light; /* from -1 to 1 */
};

bool relief_is_water(const struct campaign *campaign, int zone)
{
    return zone == PICTURE_OPEN_SEA ||
           (campaign_has_region(campaign, zone) && campaign->regions[zone].theatre == THEATRE_SEA);
}

/* How much of a pixel is covered by lines a pixel wide and this far apart. */
static float ruling(float position, float gap, float pixel)
{
    float share = position / gap;
    return MAX(1 - fabsf(share - floorf(share + 0.5F)) * gap / pixel, 0);
}

static float ridge(struct spot spot, float size)
{
    return 1 - fabsf(2 * noise_at(spot, size) - 1);
}

/* `inside` is how far into the mountains it is, or 0. */
static float height_at(struct spot spot, float inside)
{
    float hills = 13 * noise_at(noise_turn(spot), 52) + 4 * noise_at(spot, 19) +
                  1.2F * noise_at(noise_turn(spot), 7);
    if (inside <= 0) {
        return hills;
    }
    float peaks =
        17 * ridge(noise_turn(spot), 27) + 7 * ridge(spot, 12) + 2.5F * ridge(noise_turn(spot), 5);
    return hills + peaks * (1 - chart_nearness(inside, FOOTHILLS_WIDTH));
}

static colour paint_water(const struct place *place)
{
    float depth = place->coast * (0.7F + 0.6F * noise_at(place->at, 34));
    colour paint = colour_mix(DEEP_SEA, SHELF, chart_nearness(depth, 2 * SHELF_WIDTH));
    paint = colour_mix(paint, SHALLOWS, 0.8F * chart_nearness(depth, SHALLOWS_WIDTH));

    float ripple = ruling(place->coast, RIPPLE_GAP, place->pixel) *
                   chart_nearness(place->coast, 5 * RIPPLE_GAP) * MIN(1 / place->pixel, 1);
    float grid = MAX(ruling(place->at.x + GRID_GAP / 2.0F, GRID_GAP, place->pixel),
                     ruling(place->at.y + GRID_GAP / 2.0F, GRID_GAP, place->pixel));
    return colour_mix(paint, COLOUR_FOAM, 0.26F * ripple + 0.06F * grid);
}

/* How thick they are, from 0 to 1. */
static float woods_at(struct spot spot)
{
    return CLAMP(3 * (noise_at(noise_turn(spot), 44) - 0.45F), 0, 1);
}

/* A tree may stand anywhere in each square of a wood, and is lit from the top left. */
static colour add_trees(colour paint, const struct place *place)
{
    int left = (int)floorf(place->at.x / TREE_GAP - 0.5F);
    int top = (int)floorf(place->at.y / TREE_GAP - 0.5F);
    for (int i = 0; i < 4; i++) {
        int column = left + i % 2;
        int row = top + i / 2;
        struct spot trunk = {((float)column + noise_chance(column, row)) * TREE_GAP,
                             ((float)row + noise_chance(row, column)) * TREE_GAP};
        struct spot off = {place->at.x - trunk.x, place->at.y - trunk.y};
        float depth = 0.42F * TREE_GAP - sqrtf(off.x * off.x + off.y * off.y);
        if (depth > -place->pixel &&
            woods_at(trunk) > 0.45F + 0.5F * noise_chance(column + 7, row)) {
            paint = colour_mix(paint, colour_light(WOODS, -0.1F - (off.x + off.y) / TREE_GAP),
                               0.8F * CLAMP(depth / place->pixel + 0.5F, 0, 1));
        }
    }
    return paint;
}

static colour paint_land(const struct place *place)
{
    float woods = woods_at(place->at);
    colour paint = colour_mix(PLAIN, WOODS, 0.45F * woods);
    if (woods > 0 && place->pixel < TREE_GAP / 3.0F) {
        paint = add_trees(paint, place);
    }
    return colour_mix(colour_light(paint, 0.7F * place->light), SAND,
                      chart_nearness(place->coast, 7));
}

static colour paint_mountains(const struct place *place)
{
    colour paint = colour_mix(ROCK, SNOW, (place->height - SNOW_LINE) / 7);
    return colour_light(paint, place->light > 0 ? 0.5F * place->light : 0.72F * place->light);
}

static struct spot spot_of_pixel(const struct chart *chart, int index)
{
    int row = index / chart->width;
    return (struct spot){(float)(index % chart->width) / chart->grain, (float)row / chart->grain};
}

static float *raise_land(const struct chart *chart, const struct campaign *campaign)
{
    struct grouping ranges = {.of[PICTURE_MOUNTAINS] = 1};
    float *heights = chart_measure(chart, &ranges);
    for (int i = 0; i < chart->width * chart->height; i++) {
        float inside = chart->zones[i] == PICTURE_MOUNTAINS ? heights[i] / chart->grain : 0;
        heights[i] = relief_is_water(campaign, chart->zones[i])
                         ? NAN
                         : height_at(spot_of_pixel(chart, i), inside);
    }
    return heights;
}

/* By the slope toward the top left. Land beside water is level. */
static float light_at(const struct chart *chart, const float *heights, int index)
{
    int x = MAX(index % chart->width - 1, 0);
    int y = MAX(index / chart->width - 1, 0);
    int lower = MIN(y + 1, chart->height - 1) * chart->width + MIN(x + 1, chart->width - 1);
    float rise = heights[lower] - heights[y * chart->width + x];
    return isnan(rise) ? 0 : CLAMP(0.7F * rise * chart->grain, -1, 1);
}

colour *relief_paint(const struct chart *chart, const struct campaign *campaign)
{
    struct grouping waters;
    for (int zone = 0; zone < ZONE_COUNT; zone++) {
        waters.of[zone] = relief_is_water(campaign, zone) ? 1 : 0;
    }
    float *coasts = chart_measure(chart, &waters);
    float *heights = raise_land(chart, campaign);

    int count = chart->width * chart->height;
    colour *pixels = memory_new((size_t)count, sizeof *pixels);
    for (int i = 0; i < count; i++) {
        struct place place = {spot_of_pixel(chart, i), 1 / chart->grain, coasts[i] / chart->grain,
                              heights[i], light_at(chart, heights, i)};
        if (waters.of[chart->zones[i]] != 0) {
            pixels[i] = paint_water(&place);
        } else if (chart->zones[i] == PICTURE_MOUNTAINS) {
            pixels[i] = paint_mountains(&place);
        } else {
            pixels[i] = paint_land(&place);
        }
        pixels[i] = colour_mix(pixels[i], SHORELINE, 1.1F - coasts[i]);
    }

    free(heights);
    free(coasts);
    return pixels;
}

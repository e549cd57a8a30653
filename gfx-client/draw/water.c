#include "gfx-client/draw/water.h"

#include <math.h>

#include "base/clock.h"
#include "base/macros.h"
#include "gfx-client/draw/noise.h"

enum {
    DEEP = 0x0b2c4a,
    OPEN_WATER = 0x104068,
    SHALLOWS = 0x2a93a8,
    SAND = 0xe0cf9a,
    GRASS = 0x6aa04d,
    FOREST = 0x2d6238,
    ROCK = 0x8d8a80,

    SHELF_UNITS = 46,
    RIPPLE_UNITS = 58,
};

void water_find_coast(struct coast *coast, const struct terrain *terrain, struct box part)
{
    coast->count = 0;
    for (int i = 0; i < terrain->island_count; i++) {
        struct spot centre = spot_of(terrain->islands[i].centre);
        float radius = (float)terrain->islands[i].radius / UNIT;
        if (box_contains(box_inset(part, -radius - SHELF_UNITS, -radius - SHELF_UNITS), centre)) {
            coast->centres[coast->count] = centre;
            coast->radii[coast->count++] = radius;
        }
    }
}

/* How far from the shore, and negative at sea. */
static float inland_at(const struct coast *coast, struct spot spot)
{
    float inland = -SHELF_UNITS;
    for (int i = 0; i < coast->count; i++) {
        float x = spot.x - coast->centres[i].x;
        float y = spot.y - coast->centres[i].y;
        inland = MAX(inland, coast->radii[i] - sqrtf(x * x + y * y));
    }
    return inland;
}

static float height_at(const struct coast *coast, struct spot spot)
{
    float inland = inland_at(coast, spot);
    return inland * (0.45F + 0.9F * noise_at(spot, 42)) +
           CLAMP(inland / 3, 0, 7) * (noise_at(spot, 11) - 0.5F);
}

/* The coast is the true one. Only the hills inland wander. */
colour water_paint_sea(const struct coast *coast, struct spot spot, float pixel)
{
    float inland = inland_at(coast, spot);
    float shelf = 1 + MIN(inland, 0) / SHELF_UNITS;
    colour water = colour_mix(colour_mix(DEEP, OPEN_WATER, noise_at(spot, 230)), SHALLOWS,
                              shelf * shelf * shelf);
    if (inland < -pixel) {
        return colour_mix(water, COLOUR_FOAM, (inland + 3.5F) / 6);
    }

    float height = height_at(coast, spot);
    float slope = height_at(coast, (struct spot){spot.x + 1.5F, spot.y + 1.5F}) - height;
    colour land = colour_mix(
        colour_mix(colour_mix(SAND, GRASS, (height - 8) / 4), FOREST, (height - 24) / 18), ROCK,
        (height - 68) / 14);
    return colour_mix(water, colour_light(land, slope * CLAMP(height / 200, 0.02F, 0.11F)),
                      inland / pixel + 1);
}

static void draw_surf(const struct display *display, const struct camera *camera,
                      const struct terrain *terrain, float seconds)
{
    for (int i = 0; i < terrain->island_count; i++) {
        struct spot centre = spot_of(terrain->islands[i].centre);
        float age = fmodf(seconds / 4 + noise_chance(i, 0), 1);
        float radius = (float)terrain->islands[i].radius / UNIT + 3 + 15 * (1 - age);
        if (!box_contains(box_inset(camera->box, -radius, -radius),
                          camera_project(camera, centre))) {
            continue;
        }

        for (int fleck = 0, flecks = (int)(MIN(radius, 200) * camera->zoom); fleck < flecks;
             fleck++) {
            struct spot at = spot_along(centre, 2 * (float)M_PI * (float)fleck / (float)flecks,
                                        radius + 3 * noise_chance(i, fleck));
            if (!terrain_touches(
                    terrain,
                    (struct circle){{(int32_t)(at.x * UNIT), (int32_t)(at.y * UNIT)}, UNIT})) {
                display_fill(display, box_around(camera_project(camera, at), 1),
                             colour_fade(COLOUR_FOAM, 0.45F * sinf(age * (float)M_PI)));
            }
        }
    }
}

void water_draw_waves(const struct display *display, const struct camera *camera,
                      const struct terrain *terrain, int64_t now_ms)
{
    float seconds = (float)(now_ms % 3600000) / MS_PER_S;
    float gap = RIPPLE_UNITS / MIN(camera->zoom / 0.8F, 1);
    for (int row = (int)(camera->origin.y / gap);
         (float)row * gap < camera->origin.y + camera->box.height / camera->zoom; row++) {
        for (int column = (int)(camera->origin.x / gap);
             (float)column * gap < camera->origin.x + camera->box.width / camera->zoom; column++) {
            float age = fmodf(seconds / 4 + noise_chance(column, row), 1);
            struct spot at = {((float)column + noise_chance(row, column + 99)) * gap + 16 * age,
                              ((float)row + noise_chance(column + 99, row)) * gap};
            struct point target = {(int32_t)(at.x * UNIT), (int32_t)(at.y * UNIT)};
            if (terrain->land != NULL
                    ? terrain_tile(terrain, target) != TILE_WATER
                    : terrain_touches(terrain, (struct circle){target, 18 * UNIT})) {
                continue;
            }

            float swell = sinf(age * (float)M_PI);
            at = camera_project(camera, at);
            display_fill(display, (struct box){at.x - 8 * swell, at.y, 16 * swell, 1.8F},
                         colour_fade(0x9fd4f0, 0.2F * swell));
            display_fill(display, (struct box){at.x - 1, at.y + 4, 9 * swell, 1.8F},
                         colour_fade(0x9fd4f0, 0.12F * swell));
        }
    }
    draw_surf(display, camera, terrain, seconds);
}

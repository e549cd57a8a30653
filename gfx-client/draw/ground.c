#include "gfx-client/draw/ground.h"

#include "base/clock.h"
#include "base/macros.h"

#include <math.h>

enum {
    DEEP = 0x0b2c4a,
    OPEN_WATER = 0x104068,
    SHALLOWS = 0x2a93a8,
    SAND = 0xe0cf9a,
    GRASS = 0x6aa04d,
    FOREST = 0x2d6238,
    ROCK = 0x8d8a80,
    FIELD = 0x66703f,
    DRY_FIELD = 0x7f7c4c,
    WALL = 0x9b8f80,

    SHELF_UNITS = 46,
    RIPPLE_UNITS = 58,

    /* The rest of a new map is painted in the frames that follow. */
    PAINTING_NS = 5 * NS_PER_MS,
};

/* The islands that reach into one patch. */
struct coast {
    struct spot centres[MAX_ISLANDS];
    float radii[MAX_ISLANDS];
    int count;
};

float ground_chance(int x, int y)
{
    uint32_t value = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U;
    value = (value ^ value >> 15) * 0x2C1B3C6DU;
    return (float)((value ^ value >> 13) & 0xFFFF) / 0xFFFF;
}

/* Smooth, from 0 to 1, with features of about this size. */
static float noise(struct spot spot, float size)
{
    float x = spot.x / size + 4096;
    float y = spot.y / size + 4096;
    int column = (int)x;
    int row = (int)y;
    x -= (float)column;
    y -= (float)row;
    x *= x * (3 - 2 * x);
    y *= y * (3 - 2 * y);
    return (ground_chance(column, row) * (1 - x) + ground_chance(column + 1, row) * x) * (1 - y) +
           (ground_chance(column, row + 1) * (1 - x) + ground_chance(column + 1, row + 1) * x) * y;
}

static colour light(colour paint, float amount)
{
    return amount > 0 ? colour_mix(paint, 0xfff6dc, amount) : colour_mix(paint, 0x06101c, -amount);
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
    return inland * (0.45F + 0.9F * noise(spot, 42)) +
           CLAMP(inland / 3, 0, 7) * (noise(spot, 11) - 0.5F);
}

/* The coast is the true one. Only the hills inland wander. */
static colour paint_sea(const struct coast *coast, struct spot spot, float pixel)
{
    float inland = inland_at(coast, spot);
    float shelf = 1 + MIN(inland, 0) / SHELF_UNITS;
    colour water =
        colour_mix(colour_mix(DEEP, OPEN_WATER, noise(spot, 230)), SHALLOWS, shelf * shelf * shelf);
    if (inland < -pixel) {
        return colour_mix(water, COLOUR_FOAM, (inland + 3.5F) / 6);
    }

    float height = height_at(coast, spot);
    float slope = height_at(coast, (struct spot){spot.x + 1.5F, spot.y + 1.5F}) - height;
    colour land = colour_mix(
        colour_mix(colour_mix(SAND, GRASS, (height - 8) / 4), FOREST, (height - 24) / 18), ROCK,
        (height - 68) / 14);
    return colour_mix(water, light(land, slope * CLAMP(height / 200, 0.02F, 0.11F)),
                      inland / pixel + 1);
}

static enum tile tile_at(const struct terrain *terrain, struct spot spot, float x, float y)
{
    return terrain_tile(
        terrain, (struct point){(int32_t)((spot.x + x) * UNIT), (int32_t)((spot.y + y) * UNIT)});
}

static colour paint_wall(const struct terrain *terrain, struct spot spot)
{
    int course = (int)(spot.y / 10);
    float along = spot.x + 10 * (float)(course % 2);
    bool is_joint = fmodf(spot.y, 10) < 1.2F || fmodf(along, 20) < 1.2F;
    bool is_lit = tile_at(terrain, spot, -3, -3) != TILE_WALL;
    bool is_shaded = tile_at(terrain, spot, 3, 3) != TILE_WALL;
    return light(WALL, is_lit      ? 0.3F
                       : is_shaded ? -0.4F
                       : is_joint  ? -0.25F
                                   : 0.16F * ground_chance((int)(along / 20), course) - 0.08F);
}

static colour paint_land(const struct terrain *terrain, struct spot spot)
{
    if (tile_at(terrain, spot, 0, 0) == TILE_WALL) {
        return paint_wall(terrain, spot);
    }

    /* Edges that stop nothing, or only tracks, are left ragged. */
    float grain = noise(spot, 8);
    float x = 12 * noise(spot, 17) - 6;
    float y = 12 * noise((struct spot){spot.y, spot.x}, 17) - 6;
    enum tile tile = tile_at(terrain, spot, x, y);
    colour paint = light(colour_mix(FIELD, DRY_FIELD, noise(spot, 120)), 0.08F * grain - 0.04F);
    if (tile == TILE_FOREST) {
        paint =
            light(FOREST, 0.8F * (noise((struct spot){spot.x + 2, spot.y + 2}, 8) - grain) - 0.15F);
    } else if (tile == TILE_WATER) {
        bool is_bank = tile_at(terrain, spot, x - 5, y - 5) != TILE_WATER ||
                       tile_at(terrain, spot, x + 5, y + 5) != TILE_WATER;
        paint = colour_mix(OPEN_WATER, SHALLOWS, is_bank ? 0.7F : 0.2F + 0.25F * noise(spot, 30));
    }
    return tile_at(terrain, spot, -7, -7) == TILE_WALL ? light(paint, -0.35F) : paint;
}

static SDL_Texture *paint_patch(const struct display *display, const struct terrain *terrain,
                                struct spot corner, float pixel)
{
    struct coast coast = {0};
    float half = PATCH_PIXELS * pixel / 2;
    for (int i = 0; i < terrain->island_count; i++) {
        struct spot centre = spot_of(terrain->islands[i].centre);
        float radius = (float)terrain->islands[i].radius / UNIT;
        if (MAX(fabsf(centre.x - corner.x - half), fabsf(centre.y - corner.y - half)) <
            half + radius + SHELF_UNITS) {
            coast.centres[coast.count] = centre;
            coast.radii[coast.count++] = radius;
        }
    }

    uint32_t pixels[PATCH_PIXELS * PATCH_PIXELS];
    for (int y = 0; y < PATCH_PIXELS; y++) {
        for (int x = 0; x < PATCH_PIXELS; x++) {
            struct spot spot = {corner.x + ((float)x + 0.5F) * pixel,
                                corner.y + ((float)y + 0.5F) * pixel};
            pixels[y * PATCH_PIXELS + x] =
                0xFF000000 | (terrain->land != NULL ? paint_land(terrain, spot)
                                                    : paint_sea(&coast, spot, pixel));
        }
    }

    SDL_Texture *texture = display_texture(display, pixels, PATCH_PIXELS, PATCH_PIXELS);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    return texture;
}

void ground_free(struct ground *ground)
{
    for (int i = 0; i < PATCHES_DOWN * PATCHES_ACROSS; i++) {
        SDL_Texture *texture = ground->patches[i / PATCHES_ACROSS][i % PATCHES_ACROSS].texture;
        if (texture != NULL) {
            SDL_DestroyTexture(texture);
        }
    }
    *ground = (struct ground){0};
}

static uint64_t digest_of(const struct terrain *terrain, float scale)
{
    uint64_t digest = (uint64_t)(scale * 1e6F) * 31 + (uintptr_t)terrain->land;
    for (int i = 0; i < terrain->island_count; i++) {
        digest = digest * 1000003 + (uint64_t)terrain->islands[i].centre.y +
                 (uint64_t)terrain->islands[i].radius;
    }
    return digest;
}

void ground_draw(struct ground *ground, const struct display *display, const struct camera *camera,
                 const struct terrain *terrain)
{
    float scale = camera->zoom * display->scale;
    if (ground->digest != digest_of(terrain, scale)) {
        ground_free(ground);
        ground->digest = digest_of(terrain, scale);
    }

    SDL_Rect view = display_pixels(display, camera->box);
    int left = (int)(camera->origin.x * scale);
    int top = (int)(camera->origin.y * scale);
    int64_t deadline_ns = clock_now_ns() + PAINTING_NS;
    for (int row = top / PATCH_PIXELS; row * PATCH_PIXELS < top + view.h; row++) {
        for (int column = left / PATCH_PIXELS; column * PATCH_PIXELS < left + view.w; column++) {
            struct patch *patch = &ground->patches[row % PATCHES_DOWN][column % PATCHES_ACROSS];
            if (patch->texture != NULL && (patch->column != column || patch->row != row)) {
                SDL_DestroyTexture(patch->texture);
                patch->texture = NULL;
            }
            if (patch->texture == NULL && clock_now_ns() < deadline_ns) {
                struct spot corner = {(float)(column * PATCH_PIXELS) / scale,
                                      (float)(row * PATCH_PIXELS) / scale};
                *patch =
                    (struct patch){paint_patch(display, terrain, corner, 1 / scale), column, row};
            }

            SDL_Rect target = {view.x + column * PATCH_PIXELS - left,
                               view.y + row * PATCH_PIXELS - top, PATCH_PIXELS, PATCH_PIXELS};
            if (patch->texture != NULL) {
                SDL_RenderCopy(display->renderer, patch->texture, NULL, &target);
            }
        }
    }
}

static void draw_surf(const struct display *display, const struct camera *camera,
                      const struct terrain *terrain, float seconds)
{
    for (int i = 0; i < terrain->island_count; i++) {
        struct spot centre = spot_of(terrain->islands[i].centre);
        float age = fmodf(seconds / 4 + ground_chance(i, 0), 1);
        float radius = (float)terrain->islands[i].radius / UNIT + 3 + 15 * (1 - age);
        if (!box_contains(box_inset(camera->box, -radius, -radius),
                          camera_project(camera, centre))) {
            continue;
        }

        for (int fleck = 0, flecks = (int)(MIN(radius, 200) * camera->zoom); fleck < flecks;
             fleck++) {
            struct spot at = spot_along(centre, 2 * (float)M_PI * (float)fleck / (float)flecks,
                                        radius + 3 * ground_chance(i, fleck));
            if (!terrain_touches(
                    terrain,
                    (struct circle){{(int32_t)(at.x * UNIT), (int32_t)(at.y * UNIT)}, UNIT})) {
                display_fill(display, box_around(camera_project(camera, at), 1),
                             colour_fade(COLOUR_FOAM, 0.45F * sinf(age * (float)M_PI)));
            }
        }
    }
}

void ground_draw_water(const struct display *display, const struct camera *camera,
                       const struct terrain *terrain, int64_t now_ms)
{
    float seconds = (float)(now_ms % 3600000) / MS_PER_S;
    float gap = RIPPLE_UNITS / MIN(camera->zoom / 0.8F, 1);
    for (int row = (int)(camera->origin.y / gap);
         (float)row * gap < camera->origin.y + camera->box.height / camera->zoom; row++) {
        for (int column = (int)(camera->origin.x / gap);
             (float)column * gap < camera->origin.x + camera->box.width / camera->zoom; column++) {
            float age = fmodf(seconds / 4 + ground_chance(column, row), 1);
            struct spot at = {((float)column + ground_chance(row, column + 99)) * gap + 16 * age,
                              ((float)row + ground_chance(column + 99, row)) * gap};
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

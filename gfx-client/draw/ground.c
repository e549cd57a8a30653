#include "gfx-client/draw/ground.h"

#include "base/clock.h"
#include "base/macros.h"
#include "gfx-client/draw/land.h"
#include "gfx-client/draw/water.h"

enum {
    BARE_LAND = 0x485436,
    BARE_SEA = 0x0d3659,

    /* The rest of a new map is painted in the frames that follow. */
    PAINTING_NS = 12 * NS_PER_MS,
};

static SDL_Texture *paint_patch(const struct ground *ground, const struct display *display,
                                const struct terrain *terrain, struct spot corner, float pixel)
{
    struct box part = {corner.x, corner.y, PATCH_PIXELS * pixel, PATCH_PIXELS * pixel};
    struct coast coast;
    struct roads roads;
    water_find_coast(&coast, terrain, part);
    roads_pick(&roads, &ground->roads, part);

    uint32_t pixels[PATCH_PIXELS * PATCH_PIXELS];
    for (int y = 0; y < PATCH_PIXELS; y++) {
        for (int x = 0; x < PATCH_PIXELS; x++) {
            struct spot spot = {corner.x + ((float)x + 0.5F) * pixel,
                                corner.y + ((float)y + 0.5F) * pixel};
            colour paint = terrain->land != NULL ? land_paint(terrain->land, &roads, spot, pixel)
                                                 : water_paint_sea(&coast, spot, pixel);
            pixels[y * PATCH_PIXELS + x] = 0xFF000000 | paint;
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

/* In place of a patch that has yet to be painted. */
static void draw_bare(const struct display *display, const struct terrain *terrain,
                      const SDL_Rect *target)
{
    colour paint = terrain->land != NULL ? BARE_LAND : BARE_SEA;
    SDL_SetRenderDrawColor(display->renderer, (uint8_t)(paint >> 16), (uint8_t)(paint >> 8),
                           (uint8_t)paint, SDL_ALPHA_OPAQUE);
    SDL_RenderFillRect(display->renderer, target);
}

void ground_draw(struct ground *ground, const struct display *display, const struct camera *camera,
                 const struct terrain *terrain)
{
    float scale = camera->zoom * display->scale;
    if (ground->digest != digest_of(terrain, scale)) {
        ground_free(ground);
        ground->digest = digest_of(terrain, scale);
        if (terrain->land != NULL) {
            roads_lay(&ground->roads, terrain->land);
        }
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
                *patch = (struct patch){paint_patch(ground, display, terrain, corner, 1 / scale),
                                        column, row};
            }

            SDL_Rect target = {view.x + column * PATCH_PIXELS - left,
                               view.y + row * PATCH_PIXELS - top, PATCH_PIXELS, PATCH_PIXELS};
            if (patch->texture != NULL) {
                SDL_RenderCopy(display->renderer, patch->texture, NULL, &target);
            } else {
                draw_bare(display, terrain, &target);
            }
        }
    }
}

#include "gfx-client/war/atlas.h"

#include "base/macros.h"
#include "base/memory.h"
#include "gfx-client/war/relief.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PIXELS = 2000000, /* a larger map is magnified, so that painting it stays brief */

    /* In the chart's units of length. */
    OUTLINE_WIDTH = 3,
    OUTLINE_GLOW_WIDTH = 26,
};

static const float most_stretch = 1.3F;

static struct box fit(struct box area, const struct campaign_picture *picture)
{
    float shape = (float)picture->columns / (float)(2 * picture->rows);
    return box_centre(area, area.height * shape * most_stretch, area.width / shape * most_stretch);
}

static uint64_t digest_of(const struct campaign *campaign)
{
    const struct campaign_picture *picture = &campaign->picture;
    uint64_t digest = (uint64_t)picture->columns;
    for (int row = 0; row < picture->rows; row++) {
        for (int column = 0; column < picture->columns; column++) {
            digest = digest * 1000003 + picture->cells[row][column];
        }
    }
    for (int i = 0; i < campaign->region_count; i++) {
        digest = digest * 1000003 + (uint64_t)campaign->regions[i].theatre;
    }
    return digest;
}

static void drop_texture(SDL_Texture **texture)
{
    if (*texture != NULL) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
}

void atlas_free(struct atlas *atlas)
{
    for (int i = 0; i < MAX_REGIONS; i++) {
        drop_texture(&atlas->outlines[i].texture);
    }
    drop_texture(&atlas->texture);
    free(atlas->borders);
    free(atlas->relief);
    chart_free(&atlas->chart);
    *atlas = (struct atlas){0};
}

static void survey(struct atlas *atlas, const struct campaign *campaign, int width, int height)
{
    struct grouping apart;
    for (int zone = 0; zone < ZONE_COUNT; zone++) {
        apart.of[zone] = (int8_t)zone;
    }

    atlas_free(atlas);
    atlas->digest = digest_of(campaign);
    chart_trace(&atlas->chart, &campaign->picture, width, height);
    atlas->relief = relief_paint(&atlas->chart, campaign);
    atlas->borders = chart_measure(&atlas->chart, &apart);
}

static void repaint(struct atlas *atlas, const struct display *display,
                    const struct campaign *campaign, const struct territory *territory)
{
    const struct chart *chart = &atlas->chart;
    uint32_t *pixels = territory_paint(territory, campaign, chart, atlas->relief, atlas->borders);
    drop_texture(&atlas->texture);
    atlas->territory = *territory;
    atlas->texture = display_texture(display, pixels, chart->width, chart->height);
    SDL_SetTextureBlendMode(atlas->texture, SDL_BLENDMODE_NONE);
    free(pixels);
}

void atlas_draw(struct atlas *atlas, const struct display *display, struct box area,
                const struct campaign *campaign, const struct territory *territory)
{
    struct box box = fit(area, &campaign->picture);
    SDL_Rect pixels = display_pixels(display, box);
    float detail = MIN(sqrtf(MOST_PIXELS / (float)MAX(pixels.w * pixels.h, 1)), 1);
    int width = MAX((int)((float)pixels.w * detail), 1);
    int height = MAX((int)((float)pixels.h * detail), 1);

    /* While the window is being resized, the old picture is stretched. */
    bool has_settled = pixels.w == atlas->pixels.w && pixels.h == atlas->pixels.h;
    bool fits = width == atlas->chart.width && height == atlas->chart.height;
    if (atlas->texture == NULL || atlas->digest != digest_of(campaign) || (has_settled && !fits)) {
        survey(atlas, campaign, width, height);
    }
    if (atlas->texture == NULL || memcmp(territory, &atlas->territory, sizeof *territory) != 0) {
        repaint(atlas, display, campaign, territory);
    }

    atlas->box = box;
    atlas->pixels = pixels;
    SDL_RenderCopy(display->renderer, atlas->texture, NULL, &pixels);
}

static SDL_Rect find_bounds(const struct chart *chart, int region)
{
    SDL_Point least = {chart->width - 1, chart->height - 1};
    SDL_Point most = {0, 0};
    for (int y = 0; y < chart->height; y++) {
        for (int x = 0; x < chart->width; x++) {
            if (chart->zones[y * chart->width + x] == region) {
                least = (SDL_Point){MIN(least.x, x), MIN(least.y, y)};
                most = (SDL_Point){MAX(most.x, x), MAX(most.y, y)};
            }
        }
    }
    return (SDL_Rect){least.x, least.y, MAX(most.x - least.x, 0) + 1, MAX(most.y - least.y, 0) + 1};
}

/* In white: a line just inside its border, and a glow that fades inward. */
static struct outline trace_outline(const struct atlas *atlas, const struct display *display,
                                    int region)
{
    const struct chart *chart = &atlas->chart;
    SDL_Rect part = find_bounds(chart, region);
    uint32_t *pixels = memory_new((size_t)part.w * (size_t)part.h, sizeof *pixels);
    for (int i = 0; i < part.w * part.h; i++) {
        int index = (part.y + i / part.w) * chart->width + part.x + i % part.w;
        float depth = atlas->borders[index];
        float line = CLAMP(MAX(OUTLINE_WIDTH * chart->grain, 1.6F) + 1 - depth, 0, 1);
        float glow = chart_nearness(depth, OUTLINE_GLOW_WIDTH * chart->grain);
        float opacity = MAX(line, 0.04F + 0.42F * glow) * MIN(depth + 0.3F, 1);
        pixels[i] =
            (chart->zones[index] == region ? (uint32_t)(255 * opacity) << 24 : 0) | 0xFFFFFF;
    }

    struct outline outline = {display_texture(display, pixels, part.w, part.h), part};
    free(pixels);
    return outline;
}

void atlas_outline(struct atlas *atlas, const struct display *display, int region, colour paint)
{
    struct outline *outline = &atlas->outlines[region];
    if (outline->texture == NULL) {
        *outline = trace_outline(atlas, display, region);
    }

    float across = atlas->box.width / (float)atlas->chart.width;
    float down = atlas->box.height / (float)atlas->chart.height;
    struct box box = {atlas->box.x + (float)outline->part.x * across,
                      atlas->box.y + (float)outline->part.y * down, (float)outline->part.w * across,
                      (float)outline->part.h * down};
    display_paste(display, outline->texture, box, 0, paint);
}

struct spot atlas_centre(const struct atlas *atlas, const struct campaign *campaign, int region)
{
    const struct region *design = &campaign->regions[region];
    float across = ((float)design->label_column + 0.5F) / (float)campaign->picture.columns;
    float down = ((float)design->label_row + 0.5F) / (float)campaign->picture.rows;
    return (struct spot){atlas->box.x + across * atlas->box.width,
                         atlas->box.y + down * atlas->box.height};
}

int atlas_region_at(const struct atlas *atlas, struct spot spot)
{
    const struct chart *chart = &atlas->chart;
    if (!box_contains(atlas->box, spot)) {
        return NO_REGION;
    }

    int x = (int)((spot.x - atlas->box.x) / atlas->box.width * (float)chart->width);
    int y = (int)((spot.y - atlas->box.y) / atlas->box.height * (float)chart->height);
    int zone = chart->zones[MIN(y, chart->height - 1) * chart->width + MIN(x, chart->width - 1)];
    return zone < MAX_REGIONS ? zone : NO_REGION;
}

#include "gfx-client/draw/haze.h"

#include <math.h>

#include "base/macros.h"

enum {
    DRIFT_MS = 220, /* for a change to get about two thirds of the way */
    CELL = 6,       /* of the view */
    SHADES = 12
};

static const float thickest = 0.46F;

/* Nobody sees into a wall, but one that is seen from a side shouldn't look hidden. */
static bool looks_clear(const struct fog *fog, const struct terrain *terrain, int column, int row)
{
    struct point corner = {column * fog->square_size, row * fog->square_size};
    bool is_wall = terrain->land != NULL && terrain_tile(terrain, corner) == TILE_WALL;
    return fog_shows_square(fog, column, row) ||
           (is_wall &&
            (fog_shows_square(fog, column - 1, row) || fog_shows_square(fog, column + 1, row) ||
             fog_shows_square(fog, column, row - 1) || fog_shows_square(fog, column, row + 1)));
}

static void drift(struct haze *haze, const struct fog *fog, const struct scene *scene, int columns,
                  int rows)
{
    float share = 1 - expf(-fabsf((float)(scene->at_ms - haze->at_ms)) / DRIFT_MS);
    haze->at_ms = scene->at_ms;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            float goal = looks_clear(fog, scene->terrain, column, row) ? 0 : 1;
            haze->depths[row][column] += (goal - haze->depths[row][column]) * share;
        }
    }
}

/* Between the middles of the four nearest squares. The spot is measured in squares. */
static float depth_at(const struct haze *haze, struct spot spot, int columns, int rows)
{
    float x = CLAMP(spot.x - 0.5F, 0, (float)(columns - 1));
    float y = CLAMP(spot.y - 0.5F, 0, (float)(rows - 1));
    int left = (int)x;
    int right = MIN(left + 1, columns - 1);
    const float *above = haze->depths[(int)y];
    const float *below = haze->depths[MIN((int)y + 1, rows - 1)];
    x -= (float)left;
    y -= floorf(y);
    return (above[left] * (1 - x) + above[right] * x) * (1 - y) +
           (below[left] * (1 - x) + below[right] * x) * y;
}

/* In runs of one shade, which a software renderer fills far faster than it stretches a texture. */
void haze_draw(struct haze *haze, const struct display *display, const struct camera *camera,
               const struct fog *fog, const struct scene *scene)
{
    if (fog->square_size == 0) {
        return;
    }

    int columns = CLAMP(scene->terrain->size.x / fog->square_size, 1, FOG_SQUARES);
    int rows = CLAMP(scene->terrain->size.y / fog->square_size, 1, FOG_SQUARES);
    drift(haze, fog, scene, columns, rows);

    float square = (float)fog->square_size / UNIT;
    int cells = (int)camera->box.width / CELL + 1;
    for (int line = 0; line <= (int)camera->box.height / CELL; line++) {
        struct box run = {camera->box.x, camera->box.y + (float)(line * CELL), 0, CELL};
        int run_shade = 0;
        for (int cell = 0; cell <= cells; cell++) {
            float x = camera->box.x + (float)(cell * CELL);
            struct spot at =
                camera_locate(camera, (struct spot){x + CELL / 2.0F, run.y + CELL / 2.0F});
            float depth =
                depth_at(haze, (struct spot){at.x / square, at.y / square}, columns, rows);
            int shade = cell < cells ? (int)(depth * SHADES + 0.25F) : 0;
            if (shade == run_shade) {
                continue;
            }

            run.width = run_shade > 0 ? x - run.x : 0;
            display_fill(display, run,
                         colour_fade(COLOUR_PAPER, thickest * (float)run_shade / SHADES));
            run.x = x;
            run_shade = shade;
        }
    }
}

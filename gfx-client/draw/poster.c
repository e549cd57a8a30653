#include "gfx-client/draw/poster.h"

#include <math.h>

#include "gfx-client/draw/marks.h"
#include "gfx-client/draw/water.h"

enum {
    WIDTH = 440, /* of a poster's terrain, in units */
    HEIGHT = 200,
    MAX_FIGURES = 4,
    CYCLE_MS = 3600,
    FLIGHT_MS = 1400,
    BLAST_MS = 1100,
    MUZZLE_UNITS = 36
};

static const struct preset submarine = {
    .theatre = THEATRE_SEA,
    .outline = {{32 * UNIT, 0},
                {24 * UNIT, 7 * UNIT},
                {-14 * UNIT, 8 * UNIT},
                {-32 * UNIT, 2 * UNIT},
                {-32 * UNIT, -2 * UNIT},
                {-14 * UNIT, -8 * UNIT},
                {24 * UNIT, -7 * UNIT}},
    .outline_count = 7,
};

static const struct preset tank = {
    .theatre = THEATRE_LAND,
    .outline = {{23 * UNIT, 10 * UNIT},
                {18 * UNIT, 16 * UNIT},
                {-22 * UNIT, 16 * UNIT},
                {-22 * UNIT, -16 * UNIT},
                {18 * UNIT, -16 * UNIT},
                {23 * UNIT, -10 * UNIT}},
    .outline_count = 6,
    .mounts = {{.length = 31 * UNIT}},
    .mount_count = 1,
    .seats = {{.traverse = 1, .mount_count = 1}},
    .seat_count = 1,
};

static const struct terrain lonely_sea = {
    .size = {WIDTH * UNIT, HEIGHT *UNIT},
    .island_count = 2,
    .largest_radius = 70 * UNIT,
    .islands = {{{170 * UNIT, 0}, 62 * UNIT}, {{400 * UNIT, 200 * UNIT}, 70 * UNIT}},
};

static const struct terrain busy_sea = {
    .size = {WIDTH * UNIT, HEIGHT *UNIT},
    .island_count = 1,
    .largest_radius = 50 * UNIT,
    .islands = {{{10 * UNIT, 185 * UNIT}, 50 * UNIT}},
};

static const struct land_map hamlet = {
    .columns = WIDTH * UNIT / TILE_SIZE,
    .rows = HEIGHT * UNIT / TILE_SIZE,
    .spawns = {{0, 3 * TILE_SIZE}, {10 * TILE_SIZE, TILE_SIZE}},
    .spawn_count = 2,
    .tiles = {{TILE_FOREST, TILE_FOREST, TILE_FOREST, TILE_FOREST},
              {TILE_FOREST},
              [3] = {[7] = TILE_WALL, TILE_WALL},
              [4] = {[7] = TILE_WALL, TILE_WALL, [10] = TILE_FOREST}},
};

static const struct terrain countryside = {.size = {WIDTH * UNIT, HEIGHT *UNIT}, .land = &hamlet};

/* Each figure shoots at the next, in its turn. The first is the player. */
static const struct poster {
    const struct terrain *terrain;
    const struct preset *preset;
    int figure_count;
    int shooter_count;
    struct figure {
        struct spot at;
        float heading;
    } figures[MAX_FIGURES];
} posters[PLAYLIST_COUNT] = {
    [PLAYLIST_HUNT] = {&lonely_sea, &submarine, 2, 1, {{{70, 135}, -0.25F}, {{350, 63}, -1.2F}}},
    [PLAYLIST_BRAWL] =
        {&busy_sea,
         &submarine,
         4,
         3,
         {{{70, 55}, 0.33F}, {{330, 145}, -1.1F}, {{380, 45}, 2.7F}, {{170, 145}, 3.6F}}},
    [PLAYLIST_TANKS] = {&countryside, &tank, 2, 2, {{{90, 125}, 0.3F}, {{350, 55}, 2.4F}}},
};

static float bearing_between(struct spot from, struct spot to)
{
    return atan2f(to.y - from.y, to.x - from.x);
}

static void draw_shot(const struct display *display, struct spot from, struct spot to, int age_ms)
{
    if (age_ms < FLIGHT_MS) {
        float heading = bearing_between(from, to);
        float range = hypotf(to.x - from.x, to.y - from.y) - MUZZLE_UNITS;
        struct spot at =
            spot_along(from, heading, MUZZLE_UNITS + range * (float)age_ms / FLIGHT_MS);
        display_line(display, at, spot_along(at, heading, -16), 3, colour_fade(COLOUR_FOAM, 0.5F));
        display_disc(display, at, 4, COLOUR_BRIGHT);
    } else if (age_ms < FLIGHT_MS + BLAST_MS) {
        marks_draw_blast(display, to, 42, (float)(age_ms - FLIGHT_MS) / BLAST_MS, (int)to.x);
    }
}

void poster_draw(struct gfx *gfx, struct box box, enum playlist playlist, int64_t now_ms)
{
    const struct display *display = &gfx->display;
    const struct poster *poster = &posters[playlist];
    struct camera camera = {box, .zoom = MAX(box.width / WIDTH, box.height / HEIGHT)};
    camera.origin.x = (WIDTH - box.width / camera.zoom) / 2;
    display_clip(display, &box);
    ground_draw(&gfx->poster_grounds[playlist], display, &camera, poster->terrain);
    water_draw_waves(display, &camera, poster->terrain, now_ms);

    struct spot places[MAX_FIGURES + 1] = {0};
    for (int i = 0; i <= poster->figure_count; i++) {
        places[i] = camera_project(&camera, poster->figures[i < poster->figure_count ? i : 0].at);
    }
    for (int i = 0; i < poster->figure_count; i++) {
        struct pose pose = {
            places[i],
            1.15F * camera.zoom,
            poster->figures[i].heading,
            {bearing_between(places[i], places[i + 1])},
            widget_allegiance_colour(gfx, i == 0 ? ALLEGIANCE_OWN : ALLEGIANCE_ENEMY)};
        sprite_draw(&gfx->poster_sprites[playlist], display, poster->preset, &pose);
    }
    for (int i = 0; i < poster->shooter_count; i++) {
        int delay_ms = i * CYCLE_MS / poster->shooter_count + (int)playlist * FLIGHT_MS / 2;
        draw_shot(display, places[i], places[i + 1], (int)((now_ms + delay_ms) % CYCLE_MS));
    }
    display_clip(display, NULL);
}

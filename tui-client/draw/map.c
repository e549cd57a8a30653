#include "tui-client/draw/map.h"

enum {
    /* Of the span, that the focus may be from the middle. */
    JUMP_PARTS = 7,
    GLIDE_PARTS = 20,
    STIPPLE_COLUMNS = 4,
    WAVE_ONE_IN = 37,
    WAVE_BEAT_MS = 450,
    WAVE_BEATS = 9
};

struct rect map_fit(struct rect area, struct point terrain_size)
{
    int64_t width_for_height = (int64_t)area.height * 2 * terrain_size.x / terrain_size.y;
    int width = (int)MAX(MIN(area.width, width_for_height), 1);
    int height =
        (int)(((int64_t)width * terrain_size.y + terrain_size.x) / (2 * (int64_t)terrain_size.x));
    return rect_centre(area, width, MAX(height, 1));
}

struct point map_point_of_cell(const struct map *map, int x, int y)
{
    return (struct point){
        map->origin.x + (int32_t)(((float)(x - map->rect.x) + 0.5F) * map->units_per_column * UNIT),
        map->origin.y + (int32_t)(((float)(y - map->rect.y) + 0.5F) * map->units_per_row * UNIT)};
}

struct spot map_middle_of_cell(const struct map *map, struct spot spot)
{
    struct screen_spot at = map_project(map, spot);
    return (struct spot){spot.x + (0.5F - at.within_x) * map->units_per_column,
                         spot.y + (0.5F - at.within_y) * map->units_per_row};
}

/* Along one axis. `way` is the sign of the focus's speed. */
static int32_t follow_along(int32_t origin, int32_t focus, int way, int32_t span, bool glides)
{
    int32_t centred = focus - span / 2;
    if (glides) {
        return int_clamp(origin, centred - span / GLIDE_PARTS, centred + span / GLIDE_PARTS);
    }
    return abs(origin - centred) > span / JUMP_PARTS ? centred + way * span / JUMP_PARTS / 2
                                                     : origin;
}

static int sign_of(int32_t value)
{
    return (value > 0) - (value < 0);
}

void map_follow(struct map *map, const struct scene_vehicle *focus, struct point terrain_size,
                struct point span, struct point step, bool glides)
{
    struct point at = point_of(focus->at);
    struct point stride = point_along(focus->vehicle->motion.heading, focus->vehicle->motion.speed);
    struct point origin = {follow_along(map->origin.x, at.x, sign_of(stride.x), span.x, glides),
                           follow_along(map->origin.y, at.y, sign_of(stride.y), span.y, glides)};
    map->origin = (struct point){
        int_clamp((origin.x + step.x / 2) / step.x * step.x, 0, MAX(terrain_size.x - span.x, 0)),
        int_clamp((origin.y + step.y / 2) / step.y * step.y, 0, MAX(terrain_size.y - span.y, 0))};
}

void map_draw(struct map *map, struct canvas *canvas, struct rect rect,
              const struct terrain *terrain, struct point span)
{
    map->rect = rect;
    map->origin = (struct point){int_clamp(map->origin.x, 0, terrain->size.x - span.x),
                                 int_clamp(map->origin.y, 0, terrain->size.y - span.y)};
    map->corner = spot_of(map->origin);
    map->units_per_column = (float)span.x / UNIT / (float)MAX(rect.width, 1);
    map->units_per_row = (float)span.y / UNIT / (float)MAX(rect.height, 1);

    struct map_view view = map_view_of(terrain, map->origin, span, canvas, rect);
    if (map->picture == NULL || !map_view_equals(&map->picture->view, &view)) {
        map_picture_release(map->picture);
        map->picture = map_picture_get(map->shared, &view, terrain);
    }
    canvas_paste(canvas, rect.x, rect.y, &map->picture->canvas);
}

/* Each crest has its own phase, so only a few cells change in any one frame. */
void map_draw_waves(const struct map *map, struct canvas *canvas, int64_t now_ms)
{
    static const char crests[WAVE_BEATS + 1] = "-~~~~-   ";

    uint32_t seed = map->picture->view.seed;
    int count = map->rect.width * map->rect.height / WAVE_ONE_IN;
    for (int i = 0; i < count; i++) {
        int64_t beat =
            (now_ms + map_picture_noise(i, 0, seed) % (WAVE_BEATS * WAVE_BEAT_MS)) / WAVE_BEAT_MS;
        uint32_t hash = map_picture_noise(i, (int)(beat / WAVE_BEATS), seed);
        int x = map->rect.x + (int)(hash % (uint32_t)map->rect.width);
        int y = map->rect.y + (int)(hash / 4096 % (uint32_t)map->rect.height);
        char crest = crests[beat % WAVE_BEATS];
        if (map_is_open(map, x, y)) {
            canvas_put(canvas, x, y, (uint32_t)(crest == '-' && !canvas->rich ? ' ' : crest),
                       plain(INK_WAVE));
        }
    }
}

static uint8_t shaded(uint8_t ink)
{
    return ink == INK_FIELD || ink == INK_DEEP || ink == INK_WOOD ? INK_UNSEEN : ink;
}

static void shade(const struct map *map, struct canvas *canvas, int left, int right, int y)
{
    struct cell *row = canvas_cell(canvas, 0, y);
    for (int x = left; x < right && canvas->rich; x++) {
        row[x].ink = shaded(row[x].ink);
        row[x].ground = shaded(row[x].ground);
    }
    for (int x = left; x < right && !canvas->rich && y % 2 == 0; x++) {
        if ((x + y) % STIPPLE_COLUMNS == 0 && map_is_open(map, x, y)) {
            canvas_put(canvas, x, y, '`', plain(INK_UNSEEN));
        }
    }
}

void map_draw_fog(const struct map *map, struct canvas *canvas, const struct fog *fog)
{
    int end = map->rect.x + map->rect.width;
    float square_units = (float)MAX(fog->square_size, UNIT) / UNIT;
    for (int y = map->rect.y; y < map->rect.y + map->rect.height; y++) {
        struct spot first = spot_of(map_point_of_cell(map, map->rect.x, y));
        int row = (int)(first.y / square_units);

        /* Square by square, each up to the first cell whose middle is in the next. */
        for (int x = map->rect.x, column = (int)(first.x / square_units); x < end; column++) {
            float cells = ((float)(column + 1) * square_units - first.x) / map->units_per_column;
            int next = MIN(map->rect.x + (int)cells + 1, end);
            if (!fog_shows_square(fog, column, row)) {
                shade(map, canvas, x, next, y);
            }
            x = MAX(x, next);
        }
    }
}

void map_free(struct map *map)
{
    map_picture_release(map->picture);
    map->picture = NULL;
}

#include "tui-client/draw/map.h"

enum {
    PAGE_MARGIN_PARTS = 3,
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

/* floorf() is a call on most builds, and this runs for every mark of every frame. */
static int round_down(float value)
{
    int whole = (int)value;
    return (float)whole > value ? whole - 1 : whole;
}

struct screen_spot map_project(const struct map *map, struct spot spot)
{
    float column = (spot.x - map->corner.x) / map->units_per_column;
    float row = (spot.y - map->corner.y) / map->units_per_row;
    int x = round_down(column);
    int y = round_down(row);
    return (struct screen_spot){map->rect.x + x, map->rect.y + y, column - (float)x,
                                row - (float)y};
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

static int32_t page_origin(int32_t origin, int32_t focus, int32_t size, int32_t span)
{
    bool is_near_edge = focus < origin + span / PAGE_MARGIN_PARTS ||
                        focus > origin + span - span / PAGE_MARGIN_PARTS;
    return int_clamp(is_near_edge ? focus - span / 2 : origin, 0, MAX(size - span, 0));
}

void map_follow(struct map *map, struct spot focus, struct point terrain_size, struct point span)
{
    map->origin.x = page_origin(map->origin.x, (int32_t)(focus.x * UNIT), terrain_size.x, span.x);
    map->origin.y = page_origin(map->origin.y, (int32_t)(focus.y * UNIT), terrain_size.y, span.y);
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

bool map_is_open(const struct map *map, int x, int y)
{
    const struct cell *cell = canvas_cell(&map->picture->canvas, x - map->rect.x, y - map->rect.y);
    return cell != NULL && cell->glyph == ' ' &&
           (cell->ground == INK_DEEP || cell->ground == INK_SHALLOW || cell->ground == INK_FIELD);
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
    return ink == INK_FIELD || ink == INK_DEEP ? INK_UNSEEN : ink;
}

void map_shade(const struct map *map, struct canvas *canvas, int x, int y)
{
    struct cell *cell = canvas_cell(canvas, x, y);
    if (cell != NULL && canvas->rich) {
        cell->ink = shaded(cell->ink);
        cell->ground = shaded(cell->ground);
    } else if ((x + y * STIPPLE_COLUMNS / 2) % STIPPLE_COLUMNS == 0 && map_is_open(map, x, y)) {
        canvas_put(canvas, x, y, '`', plain(INK_UNSEEN));
    }
}

void map_free(struct map *map)
{
    map_picture_release(map->picture);
    map->picture = NULL;
}

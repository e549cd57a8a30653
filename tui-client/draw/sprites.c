#include "tui-client/draw/sprites.h"

#include <math.h>
#include <stdlib.h>

#include "tui-client/draw/tank_sprite.h"

enum {
    /* A hull this many columns long has enough dots to show its outline. */
    OUTLINE_COLUMNS = 6,
};

static bool outline_contains(const struct preset *preset, float forward, float right)
{
    bool inside = false;
    for (int i = 0, previous = preset->outline_count - 1; i < preset->outline_count;
         previous = i++) {
        struct spot a = spot_of(preset->outline[i]);
        struct spot b = spot_of(preset->outline[previous]);
        inside ^= (a.y > right) != (b.y > right) &&
                  forward < a.x + (b.x - a.x) * (right - a.y) / (b.y - a.y);
    }
    return inside;
}

/* Dots alone look faint, so a cell that is mostly hull is tinted behind them. */
static void put_hull_dot(const struct stage *stage, struct screen_spot at,
                         const struct scene_vehicle *seen, struct style style)
{
    static const enum ink tints[] = {[ALLEGIANCE_OWN] = INK_OWN_HULL,
                                     [ALLEGIANCE_ALLY] = INK_ALLY_HULL,
                                     [ALLEGIANCE_ENEMY] = INK_ENEMY_HULL};

    stage_put_dot(stage, at, style);
    struct cell *cell = canvas_cell(stage->canvas, at.x, at.y);
    if (rect_contains(stage->map->rect, at.x, at.y) &&
        __builtin_popcount(cell->glyph & 0xFF) >= 4) {
        cell->ground = tints[seen->allegiance];
    }
}

static void draw_outline(const struct stage *stage, const struct scene_vehicle *seen,
                         struct style style)
{
    float dot_width = stage->map->units_per_column / 2;
    float dot_height = stage->map->units_per_row / 4;
    int reach = (int)((float)seen->preset->bounding_radius / UNIT / dot_width) + 2;
    float cos = cosf(seen->heading);
    float sin = sinf(seen->heading);

    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            float x = (float)column * dot_width;
            float y = (float)row * dot_height;
            if (outline_contains(seen->preset, x * cos + y * sin, y * cos - x * sin)) {
                put_hull_dot(stage,
                             map_project(stage->map, (struct spot){seen->at.x + x, seen->at.y + y}),
                             seen, style);
            }
        }
    }
}

/* The cell that is `distance` from a hull's middle along its keel. Counting from the middle cell
 * keeps the sprite's shape as it moves. */
static struct screen_spot along_keel(const struct stage *stage, const struct scene_vehicle *seen,
                                     float distance)
{
    struct screen_spot at = map_project(stage->map, seen->at);
    at.x += (int)lroundf(cosf(seen->heading) * distance / stage->map->units_per_column);
    at.y += (int)lroundf(sinf(seen->heading) * distance / stage->map->units_per_row);
    return at;
}

/* At least the next cell in the nearest of eight directions, however small the map. */
static struct screen_spot end_of_keel(const struct stage *stage, const struct scene_vehicle *seen,
                                      float distance)
{
    static const int steps[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                    {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

    struct screen_spot middle = along_keel(stage, seen, 0);
    struct screen_spot end = along_keel(stage, seen, distance);
    const int *step = steps[(stage_octant(seen->heading) + (distance < 0 ? 4 : 0)) & 7];
    end.x += end.x == middle.x ? step[0] : 0;
    end.y += end.y == middle.y ? step[1] : 0;

    /* A diagonal glyph makes a line only if it steps one column for each row. */
    end.x = step[0] != 0 && step[1] != 0 ? middle.x + step[0] * abs(end.y - middle.y) : end.x;
    return end;
}

static void draw_keel(const struct stage *stage, const struct scene_vehicle *seen,
                      struct screen_spot end, uint32_t glyph, struct style style)
{
    struct screen_spot middle = along_keel(stage, seen, 0);
    int steps = MAX(abs(end.x - middle.x), abs(end.y - middle.y));
    for (int i = 1; i <= steps; i++) {
        float share = (float)i / (float)steps;
        struct screen_spot at = {middle.x + (int)lroundf((float)(end.x - middle.x) * share),
                                 middle.y + (int)lroundf((float)(end.y - middle.y) * share)};
        stage_put(stage, at, glyph, style);
    }
}

/* From afar, a bow arrow for the hull, and a line for each barrel, which goes on beyond the arrow.
 */
static void draw_tank(const struct stage *stage, const struct scene_vehicle *seen,
                      struct style style)
{
    struct canvas *canvas = stage->canvas;
    float radius = (float)seen->preset->bounding_radius / UNIT;
    if (tank_sprite_fits(stage)) {
        tank_sprite_draw(stage, seen);
        return;
    }

    for (int i = 0; i < seen->preset->seat_count; i++) {
        struct scene_vehicle barrel = *seen;
        barrel.heading = scene_radians(seen->vehicle->seats[i].bearing);
        int way = stage_octant(barrel.heading) % 4;
        if (seen->preset->seats[i].traverse > 0) {
            draw_keel(stage, &barrel, end_of_keel(stage, &barrel, 2.6F * radius),
                      GLYPH(canvas, U"─╲│╱"[way], (uint32_t) "-\\|/"[way]), style);
        }
    }
    stage_put(stage, end_of_keel(stage, seen, radius), stage_arrow(canvas, seen->heading), style);
    stage_put_at(stage, seen->at, stage_badge(canvas, seen->allegiance), style);
}

static void draw_hull(const struct stage *stage, const struct scene_vehicle *seen,
                      struct style style)
{
    struct canvas *canvas = stage->canvas;
    float half = (float)seen->preset->bounding_radius / UNIT;
    float column = stage->map->units_per_column;
    float reach = half - column / 3;

    if (seen->preset->theatre == THEATRE_LAND) {
        draw_tank(stage, seen, style);
        return;
    }

    if (canvas->unicode && 2 * half / column >= OUTLINE_COLUMNS) {
        draw_outline(stage, seen, style);
    } else {
        int way = stage_octant(seen->heading) % 4;
        uint32_t keel = GLYPH(canvas, U"━╲┃╱"[way], (uint32_t) "=\\|/"[way]);
        draw_keel(stage, seen, end_of_keel(stage, seen, -reach), keel, style);
        draw_keel(stage, seen, end_of_keel(stage, seen, reach), keel, style);
    }
    stage_put(stage, end_of_keel(stage, seen, reach), stage_arrow(canvas, seen->heading), style);
    stage_put_at(stage, seen->at, stage_badge(canvas, seen->allegiance), style);
}

static void draw_vehicle(const struct stage *stage, const struct scene_vehicle *seen)
{
    bool flashes = seen->shielded && stage->scene->at_ms / BLINK_MS % 2 == 0;
    if (seen->vehicle->state == VEHICLE_WRECKED) {
        stage_put_at(stage, seen->at, GLYPH(stage->canvas, U'✕', 'x'), plain(INK_SMOKE));
    } else if (seen->vehicle->state == VEHICLE_ALIVE) {
        draw_hull(stage, seen, flashes ? plain(INK_FOAM) : strong(stage_ink(seen->allegiance)));
        for (int side = -1; side <= 1 && seen->marked; side += 2) {
            struct screen_spot at = map_project(stage->map, seen->at);
            at.x += side * (2 + (int)((float)seen->preset->bounding_radius / UNIT /
                                      stage->map->units_per_column));
            stage_put(stage, at, side < 0 ? '[' : ']', strong(INK_BRIGHT));
        }
    }
}

void sprites_draw_vehicles(const struct stage *stage)
{
    const struct scene *scene = stage->scene;
    for (int i = 0; i < scene->world->vehicle_count; i++) {
        if (&scene->vehicles[i] != scene->own) {
            draw_vehicle(stage, &scene->vehicles[i]);
        }
    }
    if (scene->own != NULL) {
        draw_vehicle(stage, scene->own);
    }
}

void sprites_draw_pips(const struct stage *stage)
{
    const struct scene *scene = stage->scene;
    for (int i = 0; i < scene->zone_count; i++) {
        const struct scene_zone *zone = &scene->zones[i];
        stage_put_at(stage, zone->at, (uint32_t)('1' + i),
                     zone->is_held ? on_ground(INK_PAPER, stage_ink(zone->leaning))
                                   : strong(INK_BRIGHT));
    }
    for (int i = 0; i <= scene->world->vehicle_count; i++) {
        const struct scene_vehicle *seen =
            i < scene->world->vehicle_count ? &scene->vehicles[i] : scene->own;
        if (seen != NULL && seen->vehicle->state == VEHICLE_ALIVE) {
            stage_put_at(stage, seen->at, stage_badge(stage->canvas, seen->allegiance),
                         strong(stage_ink(seen->allegiance)));
        }
    }
}

struct rect sprites_cells_of(const struct stage *stage, const struct scene_vehicle *seen)
{
    struct screen_spot at = map_project(stage->map, seen->at);
    float radius = (float)seen->preset->bounding_radius / UNIT;
    int columns = (int)(radius / stage->map->units_per_column) + 1;
    int rows = (int)(radius / stage->map->units_per_row) + 1;
    if (seen->preset->theatre == THEATRE_LAND) {
        columns = tank_sprite_fits(stage) ? TANK_REACH_COLUMNS : 2;
        rows = tank_sprite_fits(stage) ? TANK_REACH_ROWS : 1;
    }
    return (struct rect){at.x - columns, at.y - rows, 2 * columns + 1, 2 * rows + 1};
}

#include "tui-client/draw/tank_sprite.h"

#include <math.h>

enum {
    COLUMNS = 5,
    ROWS = 3,
    MOST_UNITS_PER_COLUMN = 13,

    /* The quarters of a cell. */
    UPPER_LEFT = 1,
    UPPER_RIGHT = 2,
    LOWER_LEFT = 4,
    LOWER_RIGHT = 8,
    WHOLE_CELL = 15,
};

static const uint32_t quadrants[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

/* The other directions are mirror images of these. In ASCII a cell is all hull or none, and has
 * the marks of the tracks. */
static const struct shape {
    const uint32_t *fine[ROWS];
    const char *ascii[ROWS];
    int nose_x;
    int nose_y;
} east = {{U"▄▄▄▄ ", U"█████", U"▀▀▀▀ "}, {"==== ", "#####", "==== "}, 2, 0},
  south_east = {{U"▗▟▙▖ ", U"▜███▙", U" ▝▜█▛"}, {" ##\\ ", "\\###\\", " \\## "}, 1, 1},
  south = {{U"▗▄▄▄▖", U"▐███▌", U"▝▜█▛▘"}, {"|###|", "|###|", " ### "}, 0, 1};

static const struct facing {
    const struct shape *shape;
    int across; /* -1 to mirror it */
    int down;
} facings[8] = {{&east, 1, 1},  {&south_east, 1, 1},   {&south, 1, 1},  {&south_east, -1, 1},
                {&east, -1, 1}, {&south_east, -1, -1}, {&south, 1, -1}, {&south_east, 1, -1}};

/* One tank as it is being drawn. */
struct tank {
    const struct stage *stage;
    const struct facing *facing;
    struct screen_spot middle;
    enum ink ink;
};

bool tank_sprite_fits(const struct stage *stage)
{
    return stage->map->units_per_column <= MOST_UNITS_PER_COLUMN;
}

static int quarters_of(uint32_t glyph)
{
    int quarters = WHOLE_CELL;
    while (quarters > 0 && quadrants[quarters] != glyph) {
        quarters--;
    }
    return quarters;
}

static int mirror(int quarters, const struct facing *facing)
{
    if (facing->across < 0) {
        quarters = (quarters & (UPPER_LEFT | LOWER_LEFT)) << 1 |
                   (quarters & (UPPER_RIGHT | LOWER_RIGHT)) >> 1;
    }
    if (facing->down < 0) {
        quarters = (quarters & (UPPER_LEFT | UPPER_RIGHT)) << 2 |
                   (quarters & (LOWER_LEFT | LOWER_RIGHT)) >> 2;
    }
    return quarters;
}

/* These count from the middle cell. */
static char ascii_at(const struct tank *tank, int x, int y)
{
    const struct facing *facing = tank->facing;
    char part = facing->shape->ascii[ROWS / 2 + y * facing->down][COLUMNS / 2 + x * facing->across];
    return (char)(part == '\\' && facing->across != facing->down ? '/' : part);
}

static int hull_at(const struct tank *tank, int x, int y)
{
    const struct facing *facing = tank->facing;
    if (abs(x) > COLUMNS / 2 || abs(y) > ROWS / 2) {
        return 0;
    }
    if (!tank->stage->canvas->unicode) {
        return ascii_at(tank, x, y) != ' ' ? WHOLE_CELL : 0;
    }
    return mirror(
        quarters_of(
            facing->shape->fine[ROWS / 2 + y * facing->down][COLUMNS / 2 + x * facing->across]),
        facing);
}

static void put(const struct tank *tank, int x, int y, uint32_t glyph, struct style style)
{
    stage_put(tank->stage, (struct screen_spot){tank->middle.x + x, tank->middle.y + y}, glyph,
              style);
}

/* Without fine colours, an enemy's hull is crossed and an ally's dotted. */
static void draw_hull(const struct tank *tank, enum allegiance allegiance)
{
    const struct canvas *canvas = tank->stage->canvas;
    uint32_t plate = canvas->rich ? ' ' : (uint32_t) " .x"[allegiance];
    for (int y = -ROWS / 2; y <= ROWS / 2; y++) {
        for (int x = -COLUMNS / 2; x <= COLUMNS / 2; x++) {
            int quarters = hull_at(tank, x, y);
            bool is_track = !canvas->unicode && ascii_at(tank, x, y) != '#';
            if (quarters == WHOLE_CELL) {
                put(tank, x, y, is_track ? (uint32_t)ascii_at(tank, x, y) : plate,
                    on_ground(INK_PAPER, tank->ink));
            } else if (quarters != 0) {
                put(tank, x, y, quadrants[quarters], plain(tank->ink));
            }
        }
    }
}

static uint32_t barrel_glyph(const struct canvas *canvas, float across, float down)
{
    int way = across * down > 0 ? 1 : 3;
    if (fabsf(down) < 0.4F || fabsf(across) < 0.4F) {
        way = fabsf(down) < fabsf(across) ? 0 : 2;
    }
    return GLYPH(canvas, U"━╲┃╱"[way], (uint32_t) "-\\|/"[way]);
}

/* It is dark over the hull and bright beyond it. A slanting one has a cell in each row. */
static void draw_barrel(const struct tank *tank, float bearing)
{
    float across = cosf(bearing);
    float down = sinf(bearing);
    uint32_t glyph = barrel_glyph(tank->stage->canvas, across, down);
    bool is_level = fabsf(down) < 0.4F;
    int steps = is_level ? TANK_REACH_COLUMNS : TANK_REACH_ROWS;

    for (int step = 1; step <= steps; step++) {
        float length = is_level ? (float)step / fabsf(across) : 2 * (float)step / fabsf(down);
        int x = (int)lroundf(across * length);
        int y = (int)lroundf(down * length / 2);

        /* A diagonal glyph makes a line only if it steps one column for each row. */
        if (!is_level && fabsf(across) >= 0.4F) {
            int first = fabsf(across) > 0.62F ? 2 : 1;
            x = (across > 0 ? 1 : -1) * (first + step - 1);
        }

        int quarters = hull_at(tank, x, y);
        bool is_on_hull = __builtin_popcount((unsigned)quarters) > 2;
        put(tank, x, y, glyph, is_on_hull ? on_ground(INK_PAPER, tank->ink) : strong(INK_BRIGHT));
    }
}

void tank_sprite_draw(const struct stage *stage, const struct scene_vehicle *seen)
{
    int way = stage_octant(seen->heading);
    struct tank tank = {stage, &facings[way], map_project(stage->map, seen->at),
                        stage_ink(seen->allegiance)};
    struct style on_hull = on_ground(INK_PAPER, tank.ink);
    if (!rect_contains(rect_inset(stage->map->rect, -TANK_REACH_COLUMNS, -TANK_REACH_ROWS),
                       tank.middle.x, tank.middle.y)) {
        return;
    }

    draw_hull(&tank, seen->allegiance);
    for (int i = 0; i < seen->preset->seat_count; i++) {
        if (seen->preset->seats[i].traverse > 0) {
            draw_barrel(&tank, scene_radians(seen->vehicle->seats[i].bearing));
        }
    }

    const struct facing *facing = tank.facing;
    put(&tank, facing->shape->nose_x * facing->across, facing->shape->nose_y * facing->down,
        GLYPH(stage->canvas, U"▶↘▼↙◀↖▲↗"[way], stage_arrow(stage->canvas, seen->heading)), on_hull);

    bool flashes = seen->shielded && stage->scene->at_ms / BLINK_MS % 2 == 0;
    put(&tank, 0, 0, flashes ? '*' : stage_badge(stage->canvas, seen->allegiance), on_hull);
}

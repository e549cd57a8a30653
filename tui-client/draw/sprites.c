#include "tui-client/draw/sprites.h"

#include <math.h>
#include <stdlib.h>

#include "room/sim/shot.h"

enum {
    BRAILLE = 0x2800,
    AIM_UNITS = 380,
    BLAST_UNITS = 62,
    SPLASH_UNITS = 22,
    SHELL_SPEED = 400 * UNIT_PER_S,
    VOLCANO_BUBBLES = 32,
    BLINK_MS = 150,
    /* A hull this many columns long has enough dots to show its outline. */
    OUTLINE_COLUMNS = 6,
};

enum ink sprites_ink(enum allegiance allegiance)
{
    static const enum ink inks[] = {
        [ALLEGIANCE_OWN] = INK_OWN, [ALLEGIANCE_ALLY] = INK_ALLY, [ALLEGIANCE_ENEMY] = INK_ENEMY};
    return inks[allegiance];
}

uint32_t sprites_badge(const struct canvas *canvas, enum allegiance allegiance)
{
    return GLYPH(canvas, U"●■◆"[allegiance], (uint32_t) "@OX"[allegiance]);
}

/* Clockwise from east. */
static int octant(float heading)
{
    return (int)lroundf(heading / (float)M_PI_4) & 7;
}

uint32_t sprites_arrow(const struct canvas *canvas, float heading)
{
    return GLYPH(canvas, U"▶◢▼◣◀◤▲◥"[octant(heading)], (uint32_t) ">JvL<F^7"[octant(heading)]);
}

static void put(const struct stage *stage, struct screen_spot at, uint32_t glyph,
                struct style style)
{
    if (rect_contains(stage->map->rect, at.x, at.y)) {
        canvas_put(stage->canvas, at.x, at.y, glyph, style);
    }
}

static void put_at(const struct stage *stage, struct spot spot, uint32_t glyph, struct style style)
{
    put(stage, map_project(stage->map, spot), glyph, style);
}

/* One of a cell's eight braille dots. Dots of one ink share a cell. */
static void put_dot(const struct stage *stage, struct screen_spot at, struct style style)
{
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

    const struct cell *cell = canvas_cell(stage->canvas, at.x, at.y);
    bool shares = cell != NULL && (cell->glyph & ~0xFFU) == BRAILLE && cell->ink == style.ink;
    put(stage, at,
        (shares ? cell->glyph : BRAILLE) |
            bits[MIN((int)(at.within_y * 4), 3)][at.within_x >= 0.5F],
        style);
}

/* A small mark that stays off the land. */
static void put_speck(const struct stage *stage, struct spot spot, char ascii, enum ink ink)
{
    struct screen_spot at = map_project(stage->map, spot);
    if (!map_is_open(stage->map, at.x, at.y)) {
        return;
    }
    if (stage->canvas->unicode) {
        put_dot(stage, at, plain(ink));
    } else {
        put(stage, at, (uint32_t)ascii, plain(ink));
    }
}

/* One glyph in the water's own ink, which is written once and erased once. */
static void put_foam_cell(const struct stage *stage, const struct mark *mark, float age)
{
    struct screen_spot at = map_project(stage->map, mark->at);
    if (mark->kind <= MARK_TRAIL && age < 0.7F && map_is_open(stage->map, at.x, at.y)) {
        put(stage, at, mark->kind == MARK_WAKE ? ':' : '.',
            plain(stage->scene->terrain->land != NULL ? INK_FRAME : INK_WAVE));
    }
}

void sprites_draw_foam(const struct stage *stage, const struct effects *effects)
{
    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        float age = mark_age(mark, stage->scene->at_ms);
        enum ink ink = age < 0.4F ? INK_FOAM : INK_OLD_FOAM;
        ink = stage->scene->terrain->land != NULL ? INK_FRAME : ink;

        if (stage->frugal) {
            put_foam_cell(stage, mark, age);
        } else if (mark->kind == MARK_TRAIL) {
            put_speck(stage, mark->at, age < 0.4F ? 'o' : '.', ink);
        } else if (mark->kind == MARK_WAKE && !stage->canvas->unicode) {
            put_speck(stage, mark->at, age < 0.4F ? ':' : '.', ink);
        } else if (mark->kind == MARK_WAKE) {
            put_speck(stage, spot_along(mark->at, mark->heading + (float)M_PI_2, 3 + 13 * age), 0,
                      ink);
            put_speck(stage, spot_along(mark->at, mark->heading - (float)M_PI_2, 3 + 13 * age), 0,
                      ink);
        }
    }
}

void sprites_draw_aim(const struct stage *stage, const struct arena *arena)
{
    const struct scene_vehicle *own = stage->scene->own;
    if (own == NULL || own->vehicle->state != VEHICLE_ALIVE) {
        return;
    }

    const struct vehicle *vehicle = own->vehicle;
    const struct seat_design *seat = &own->preset->seats[stage->scene->seat];
    int selected = vehicle->seats[stage->scene->seat].selected;
    if (selected < seat->mount_count) {
        struct spawn_point muzzle = shot_muzzle(arena, vehicle, seat->mounts[selected]);
        struct sweep path = {
            muzzle.at, point_add(muzzle.at, point_along(muzzle.heading, AIM_UNITS * UNIT)), 0};
        int reach = MIN(terrain_sweep(stage->scene->terrain, &path) / UNIT, AIM_UNITS) +
                    own->preset->bounding_radius / UNIT;
        int gap = (int)(stage->map->units_per_column *
                        (stage->canvas->unicode && !stage->frugal ? 1.5F : 3.5F)) +
                  1;
        struct spot from = stage->frugal ? map_middle_of_cell(stage->map, own->at) : own->at;
        float heading =
            own->heading + scene_radians(angle_between(vehicle->motion.heading, muzzle.heading));
        for (int distance = gap; distance < reach; distance += gap) {
            put_speck(stage, spot_along(from, heading, (float)distance), '.', INK_AIM);
        }
    }

    if (seat->drives && vehicle->motion.rudder == 0 &&
        abs(angle_between(vehicle->motion.heading, vehicle->motion.heading_goal)) > 2 * DEGREE) {
        put_at(stage, spot_along(own->at, scene_radians(vehicle->motion.heading_goal), 130), '+',
               plain(INK_OWN));
    }
}

static uint32_t shot_glyph(const struct canvas *canvas, const struct scene_shot *shot)
{
    int way = octant(shot->heading);
    bool hostile = shot->allegiance == ALLEGIANCE_ENEMY;
    if (shot->weapon->speed >= SHELL_SPEED) {
        return shot->weapon->load_time < TICKS_PER_S ? GLYPH(canvas, U'·', '.')
                                                     : GLYPH(canvas, U'•', 'o');
    }
    if (shot->weapon->launch == LAUNCH_DROPPED && shot->weapon->guidance != GUIDANCE_NONE) {
        return hostile ? GLYPH(canvas, U'¤', '$') : GLYPH(canvas, U'◎', 'Q');
    }
    if (shot->weapon->launch == LAUNCH_DROPPED) {
        return hostile ? GLYPH(canvas, U'✱', '*') : GLYPH(canvas, U'○', '0');
    }
    if (shot->weapon->guidance != GUIDANCE_NONE) {
        return GLYPH(canvas, U"⇒⇘⇓⇙⇐⇖⇑⇗"[way], (uint32_t) "}}!{{{!}"[way]);
    }
    return GLYPH(canvas, U"→↘↓↙←↖↑↗"[way], (uint32_t) "-\\|/-\\|/"[way]);
}

void sprites_draw_shots(const struct stage *stage)
{
    for (const struct scene_shot *shot = stage->scene->shots;
         shot < stage->scene->shots + stage->scene->shot_count; shot++) {
        put_at(stage, shot->at, shot_glyph(stage->canvas, shot),
               strong(sprites_ink(shot->allegiance)));
    }
}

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

    put_dot(stage, at, style);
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
    const int *step = steps[(octant(seen->heading) + (distance < 0 ? 4 : 0)) & 7];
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
        put(stage, at, glyph, style);
    }
}

/* A bow arrow for the hull, and a line for each barrel, which goes on beyond the arrow. */
static void draw_tank(const struct stage *stage, const struct scene_vehicle *seen,
                      struct style style)
{
    struct canvas *canvas = stage->canvas;
    float radius = (float)seen->preset->bounding_radius / UNIT;
    if (canvas->unicode && 2 * radius / stage->map->units_per_column >= OUTLINE_COLUMNS / 2.0F) {
        draw_outline(stage, seen, style);
    }

    for (int i = 0; i < seen->preset->seat_count; i++) {
        struct scene_vehicle barrel = *seen;
        barrel.heading = scene_radians(seen->vehicle->seats[i].bearing);
        int way = octant(barrel.heading) % 4;
        if (seen->preset->seats[i].traverse > 0) {
            draw_keel(stage, &barrel, end_of_keel(stage, &barrel, 2.6F * radius),
                      GLYPH(canvas, U"─╲│╱"[way], (uint32_t) "-\\|/"[way]), style);
        }
    }
    put(stage, end_of_keel(stage, seen, radius), sprites_arrow(canvas, seen->heading), style);
    put_at(stage, seen->at, sprites_badge(canvas, seen->allegiance), style);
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
        int way = octant(seen->heading) % 4;
        uint32_t keel = GLYPH(canvas, U"━╲┃╱"[way], (uint32_t) "=\\|/"[way]);
        draw_keel(stage, seen, end_of_keel(stage, seen, -reach), keel, style);
        draw_keel(stage, seen, end_of_keel(stage, seen, reach), keel, style);
    }
    put(stage, end_of_keel(stage, seen, reach), sprites_arrow(canvas, seen->heading), style);
    put_at(stage, seen->at, sprites_badge(canvas, seen->allegiance), style);
}

static void draw_vehicle(const struct stage *stage, const struct scene_vehicle *seen)
{
    bool flashes = seen->shielded && stage->scene->at_ms / BLINK_MS % 2 == 0;
    if (seen->vehicle->state == VEHICLE_WRECKED) {
        put_at(stage, seen->at, GLYPH(stage->canvas, U'✕', 'x'), plain(INK_SMOKE));
    } else if (seen->vehicle->state == VEHICLE_ALIVE) {
        draw_hull(stage, seen, flashes ? plain(INK_FOAM) : strong(sprites_ink(seen->allegiance)));
        for (int side = -1; side <= 1 && seen->marked; side += 2) {
            struct screen_spot at = map_project(stage->map, seen->at);
            at.x += side * (2 + (int)((float)seen->preset->bounding_radius / UNIT /
                                      stage->map->units_per_column));
            put(stage, at, side < 0 ? '[' : ']', strong(INK_BRIGHT));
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

/* A ring that spreads and cools, from white through fire to smoke. */
static void draw_ring(const struct stage *stage, struct spot centre, float radius, float age)
{
    static const enum ink inks[] = {INK_BRIGHT, INK_FIRE,  INK_EMBER,
                                    INK_EMBER,  INK_SMOKE, INK_SMOKE};

    const struct map *map = stage->map;
    int columns = (int)(radius / map->units_per_column) + 1;
    for (int row = -columns; row <= columns; row++) {
        for (int column = -columns; column <= columns; column++) {
            struct spot offset = {(float)column * map->units_per_column,
                                  (float)row * map->units_per_row};
            float depth = 1 - hypotf(offset.x, offset.y) / radius;
            int heat = (int)(age * 6 + (age < 0.3F ? 1.5F - 2 * depth : 3 * depth) +
                             (float)((row * 3 + column * 7) & 1) / 2);
            if (depth >= 0 && heat < COUNT_OF(inks)) {
                heat = MAX(heat, 0);
                put_at(stage, (struct spot){centre.x + offset.x, centre.y + offset.y},
                       GLYPH(stage->canvas, U"█▓▒░░·"[heat], (uint32_t) "@#*+:."[heat]),
                       plain(inks[heat]));
            }
        }
    }
}

void sprites_draw_blasts(const struct stage *stage, const struct effects *effects)
{
    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        float age = mark_age(mark, stage->scene->at_ms);
        if (mark->kind == MARK_BLAST) {
            draw_ring(stage, mark->at, BLAST_UNITS * (0.45F + 0.75F * sqrtf(age)), age);
        } else if (mark->kind == MARK_SPLASH) {
            for (int i = 0; i < 8; i++) {
                put_speck(
                    stage,
                    spot_along(mark->at, (float)i * (float)M_PI_4, SPLASH_UNITS * (0.4F + age)),
                    '\'', INK_FOAM);
            }
            put_at(stage, mark->at, age < 0.5F ? '*' : '+',
                   strong(age < 0.5F ? INK_BRIGHT : INK_FIRE));
        }
    }
}

void sprites_draw_label(const struct stage *stage, const struct scene_vehicle *vehicle,
                        const char *text)
{
    struct rect bounds = stage->map->rect;
    struct screen_spot at = map_project(stage->map, vehicle->at);
    int width = MIN(canvas_text_width(stage->canvas, text), bounds.width);
    int clearance =
        (int)((float)vehicle->preset->bounding_radius / UNIT / stage->map->units_per_row) + 2;

    if (!rect_contains(bounds, at.x, at.y)) {
        return;
    }

    struct rect line = {CLAMP(at.x - width / 2, bounds.x, bounds.x + bounds.width - width),
                        at.y - clearance, width, 1};
    line.y = line.y < bounds.y ? at.y + clearance : line.y;
    if (rect_contains(bounds, line.x, line.y)) {
        bool is_own = vehicle->allegiance == ALLEGIANCE_OWN;
        canvas_text(
            stage->canvas, &line,
            is_own ? on_ground(INK_PAPER, INK_OWN) : plain(sprites_ink(vehicle->allegiance)), text);
    }
}

void sprites_draw_volcano(const struct stage *stage, const struct sea *sea)
{
    const struct world *world = stage->scene->world;
    int beat = (int)(stage->scene->at_ms / BLINK_MS % 1000);
    for (int i = 0; i < VOLCANO_BUBBLES && world->tick < world->volcano_erupts_tick; i++) {
        /* Every other bubble marks the edge of what it will destroy. */
        float share = i % 2 == 0 ? 1 : (float)((i * 7 + beat) % 9) / 10;
        put_at(stage,
               spot_along(spot_of(world->volcano), scene_radians(i * FULL_TURN / VOLCANO_BUBBLES),
                          share * (float)sea->volcano_radius / UNIT),
               (uint32_t) "oO"[(i / 2 + beat) % 2], strong(INK_EMBER));
    }
}

void sprites_draw_pips(const struct stage *stage)
{
    const struct scene *scene = stage->scene;
    for (int i = 0; i <= scene->world->vehicle_count; i++) {
        const struct scene_vehicle *seen =
            i < scene->world->vehicle_count ? &scene->vehicles[i] : scene->own;
        if (seen != NULL && seen->vehicle->state == VEHICLE_ALIVE) {
            put_at(stage, seen->at, sprites_badge(stage->canvas, seen->allegiance),
                   strong(sprites_ink(seen->allegiance)));
        }
    }
}

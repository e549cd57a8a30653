#include "tui-client/draw/marks.h"

#include <math.h>
#include <stdlib.h>

#include "client/model/signs.h"
#include "room/sim/shot.h"

enum {
    SPLASH_UNITS = 22,
    VOLCANO_BUBBLES = 32,
    WARNING_MARKS = 16,
};

/* One glyph in the water's own ink, which is written once and erased once. */
static void put_foam_cell(const struct stage *stage, const struct mark *mark, float age)
{
    struct screen_spot at = map_project(stage->map, mark->at);
    if (mark->kind <= MARK_TRAIL && age < 0.7F && map_is_open(stage->map, at.x, at.y)) {
        stage_put(stage, at, mark->kind == MARK_WAKE ? ':' : '.',
                  plain(stage->scene->terrain->land != NULL ? INK_FRAME : INK_WAVE));
    }
}

void marks_draw_foam(const struct stage *stage, const struct effects *effects)
{
    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        float age = mark_age(mark, stage->scene->at_ms);
        enum ink ink = age < 0.4F ? INK_FOAM : INK_OLD_FOAM;
        ink = stage->scene->terrain->land != NULL ? INK_FRAME : ink;

        if (stage->frugal) {
            put_foam_cell(stage, mark, age);
        } else if (mark->kind == MARK_TRAIL) {
            stage_put_speck(stage, mark->at, age < 0.4F ? 'o' : '.', ink);
        } else if (mark->kind == MARK_WAKE && !stage->canvas->unicode) {
            stage_put_speck(stage, mark->at, age < 0.4F ? ':' : '.', ink);
        } else if (mark->kind == MARK_WAKE) {
            stage_put_speck(
                stage, spot_along(mark->at, mark->heading + (float)M_PI_2, 3 + 13 * age), 0, ink);
            stage_put_speck(
                stage, spot_along(mark->at, mark->heading - (float)M_PI_2, 3 + 13 * age), 0, ink);
        }
    }
}

static void draw_zone(const struct stage *stage, const struct scene_zone *zone)
{
    struct canvas *canvas = stage->canvas;
    struct rect cells = stage_cells_around(stage, zone->at, zone->radius);
    struct style style = plain(zone->is_held ? stage_ink(zone->leaning) : INK_DIM);
    float inner = zone->radius - stage->map->units_per_row * 0.75F;
    uint32_t rim = zone->is_held ? (uint32_t) " +x"[zone->leaning] : ':';

    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            float squared = stage_distance_squared(stage, x, y, zone->at);
            if (squared > zone->radius * zone->radius || !map_is_open(stage->map, x, y)) {
                continue;
            }

            struct cell *cell = canvas_cell(canvas, x, y);
            *cell = cell_blank(canvas->rich ? INK_ZONE : cell->ground);
            if (squared > inner * inner) {
                canvas_put(canvas, x, y, canvas->rich ? GLYPH(canvas, U'░', rim) : rim, style);
            }
        }
    }
}

void marks_draw_zones(const struct stage *stage)
{
    for (int i = 0; i < stage->scene->zone_count; i++) {
        draw_zone(stage, &stage->scene->zones[i]);
    }
}

void marks_draw_aim(const struct stage *stage, const struct arena *arena)
{
    const struct scene_vehicle *own = stage->scene->own;
    if (own == NULL || own->vehicle->state != VEHICLE_ALIVE) {
        return;
    }

    const struct vehicle *vehicle = own->vehicle;
    const struct seat_design *seat = &own->preset->seats[stage->scene->station];
    int selected = vehicle->seats[stage->scene->station].selected;
    if (selected < seat->mount_count &&
        arena->rules->weapons[vehicle->mounts[seat->mounts[selected]].weapon].launch !=
            LAUNCH_CALLED) {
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
            stage_put_speck(stage, spot_along(from, heading, (float)distance), '.', INK_AIM);
        }
    }

    if (own->preset->seats[stage->scene->seat].drives && vehicle->motion.rudder == 0 &&
        abs(angle_between(vehicle->motion.heading, vehicle->motion.heading_goal)) > 2 * DEGREE) {
        stage_put_at(stage, spot_along(own->at, scene_radians(vehicle->motion.heading_goal), 130),
                     '+', plain(INK_OWN));
    }
}

static uint32_t shot_glyph(const struct canvas *canvas, const struct scene_shot *shot)
{
    int way = stage_octant(shot->heading);
    bool hostile = shot->allegiance == ALLEGIANCE_ENEMY;
    if (shot->weapon->action == WEAPON_DECOY) {
        return GLYPH(canvas, U'§', '?');
    }
    if (shot->weapon->action == WEAPON_FUSE) {
        return '!';
    }
    if (shot->weapon->speed >= SHELL_SPEED) {
        return weapon_is_automatic(shot->weapon) ? GLYPH(canvas, U'·', '.')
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

static void draw_cloud(const struct stage *stage, struct spot centre, float radius)
{
    struct rect cells = stage_cells_around(stage, centre, radius);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            float squared = stage_distance_squared(stage, x, y, centre);
            bool is_thick = 2 * squared < radius * radius;
            if (squared < radius * radius) {
                canvas_put(stage->canvas, x, y, GLYPH(stage->canvas, is_thick ? U'▒' : U'░', '%'),
                           plain(INK_SMOKE));
            }
        }
    }
}

/* Around what is about to burst. */
static void draw_warning(const struct stage *stage, const struct scene_shot *shot, float radius)
{
    for (int i = 0; i < WARNING_MARKS; i++) {
        stage_put_at(
            stage, spot_along(shot->at, scene_radians(i * FULL_TURN / WARNING_MARKS), radius),
            shot->allegiance == ALLEGIANCE_ENEMY ? '!' : '\'', plain(stage_ink(shot->allegiance)));
    }
}

void marks_draw_shots(const struct stage *stage)
{
    for (const struct scene_shot *shot = stage->scene->shots;
         shot < stage->scene->shots + stage->scene->shot_count; shot++) {
        float radius = (float)shot->weapon->blast_radius / UNIT;
        if (shot->weapon->action == WEAPON_SMOKE) {
            draw_cloud(stage, shot->at, radius);
            continue;
        }
        if (shot->weapon->action == WEAPON_FUSE) {
            draw_warning(stage, shot, radius);
        }
        stage_put_at(stage, shot->at, shot_glyph(stage->canvas, shot),
                     strong(stage_ink(shot->allegiance)));
    }
}

/* A ring that spreads and cools, from white through fire to smoke. */
static void draw_ring(const struct stage *stage, struct spot centre, float radius, float age)
{
    static const enum ink inks[] = {INK_BRIGHT, INK_FIRE,  INK_EMBER,
                                    INK_EMBER,  INK_SMOKE, INK_SMOKE};

    struct rect cells = stage_cells_around(stage, centre, radius);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            float depth = 1 - sqrtf(stage_distance_squared(stage, x, y, centre)) / radius;
            int heat = (int)(age * 6 + (age < 0.3F ? 1.5F - 2 * depth : 3 * depth) +
                             (float)((x + y) & 1) / 2);
            if (depth >= 0 && heat < COUNT_OF(inks)) {
                heat = MAX(heat, 0);
                canvas_put(stage->canvas, x, y,
                           GLYPH(stage->canvas, U"█▓▒░░·"[heat], (uint32_t) "@#*+:."[heat]),
                           plain(inks[heat]));
            }
        }
    }
}

void marks_draw_blasts(const struct stage *stage, const struct effects *effects)
{
    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        float age = mark_age(mark, stage->scene->at_ms);
        if (mark->kind == MARK_BLAST) {
            draw_ring(stage, mark->at, mark->radius * (0.45F + 0.75F * sqrtf(age)), age);
        } else if (mark->kind == MARK_SPLASH) {
            for (int i = 0; i < 8; i++) {
                stage_put_speck(
                    stage,
                    spot_along(mark->at, (float)i * (float)M_PI_4, SPLASH_UNITS * (0.4F + age)),
                    '\'', INK_FOAM);
            }
            stage_put_at(stage, mark->at, age < 0.5F ? '*' : '+',
                         strong(age < 0.5F ? INK_BRIGHT : INK_FIRE));
        }
    }
}

void marks_draw_volcano(const struct stage *stage, const struct sea *sea)
{
    const struct world *world = stage->scene->world;
    int beat = (int)(stage->scene->at_ms / BLINK_MS % 1000);
    for (int i = 0; i < VOLCANO_BUBBLES && world->tick < world->volcano_erupts_tick; i++) {
        /* Every other bubble marks the edge of what it will destroy. */
        float share = i % 2 == 0 ? 1 : (float)((i * 7 + beat) % 9) / 10;
        stage_put_at(stage,
                     spot_along(spot_of(world->volcano),
                                scene_radians(i * FULL_TURN / VOLCANO_BUBBLES),
                                share * (float)sea->volcano_radius / UNIT),
                     (uint32_t) "oO"[(i / 2 + beat) % 2], strong(INK_EMBER));
    }
}

#include "tui-client/draw/labels.h"

#include <math.h>

#include "client/model/signs.h"
#include "tui-client/draw/sprites.h"
#include "tui-client/draw/tank_sprite.h"

enum {
    THREAT_COLUMNS = 8 /* from the own vehicle */
};

static bool is_in_view(const struct stage *stage, struct spot spot)
{
    struct screen_spot at = map_project(stage->map, spot);
    return rect_contains(stage->map->rect, at.x, at.y);
}

static uint32_t thin_arrow(const struct canvas *canvas, float heading)
{
    return GLYPH(canvas, U"→↘↓↙←↖↑↗"[stage_octant(heading)],
                 (uint32_t) ">\\v/<\\^/"[stage_octant(heading)]);
}

/* An arrow and one character, where the line from the middle of the map to the spot leaves it. */
static void point_from_edge(const struct stage *stage, struct placement *placement,
                            struct spot spot, uint32_t glyph, enum ink ink)
{
    const struct map *map = stage->map;
    struct spot least = spot_of(map_point_of_cell(map, map->rect.x, map->rect.y));
    struct spot most = spot_of(map_point_of_cell(map, map->rect.x + map->rect.width - 1,
                                                 map->rect.y + map->rect.height - 1));
    struct spot from = stage->scene->own != NULL ? stage->scene->own->at : least;
    struct spot edge;
    signs_find_edge(from, spot, least, most, &edge);

    struct screen_spot at = map_project(map, edge);
    struct plot plot = {at.x, at.y, 2, 1};
    if (placement_put_near(placement, &plot)) {
        bool is_leftward = spot.x < from.x;
        struct style style = {(uint8_t)ink, INK_PAPER, true};
        canvas_put(stage->canvas, plot.x + (is_leftward ? 1 : 0), plot.y, glyph, style);
        canvas_put(stage->canvas, plot.x + (is_leftward ? 0 : 1), plot.y,
                   thin_arrow(stage->canvas, atan2f(spot.y - from.y, spot.x - from.x)), style);
    }
}

static struct style style_of(const struct sign *sign)
{
    enum ink ink = tone_inks[sign->tone];
    if (sign->kind == SIGN_YOU) {
        return on_ground(INK_PAPER, ink);
    }
    return sign->kind == SIGN_NAME ? plain(ink) : (struct style){(uint8_t)ink, INK_PAPER, true};
}

/* A zone's sign is on its rim, clear of the fight within. */
static struct spot place_of(const struct stage *stage, const struct sign *sign)
{
    for (int way = -1; way <= 1 && sign->kind == SIGN_ZONE; way += 2) {
        float radius = stage->scene->zones[sign->letter - '1'].radius;
        struct spot rim = {sign->at.x, sign->at.y + (float)way * radius};
        if (is_in_view(stage, rim)) {
            return rim;
        }
    }
    return sign->at;
}

static void draw_sign(const struct stage *stage, struct placement *placement,
                      const struct sign *sign)
{
    if (!is_in_view(stage, sign->at)) {
        if (sign->letter != 0) {
            point_from_edge(stage, placement, sign->at, (uint32_t)sign->letter,
                            tone_inks[sign->tone]);
        }
        return;
    }

    struct screen_spot at = map_project(stage->map, place_of(stage, sign));
    struct plot plot = {.width = canvas_text_width(stage->canvas, sign_words(sign)), .height = 1};
    plot.x = at.x - plot.width / 2;
    plot.y = at.y;
    if (sign->vehicle != NULL
            ? placement_put_beside(placement, plot_of(sprites_cells_of(stage, sign->vehicle)),
                                   &plot)
            : placement_put_near(placement, &plot)) {
        struct rect line = rect_of(plot);
        canvas_text(stage->canvas, &line, style_of(sign), sign_words(sign));
    }
}

/* A few arrows that come in at the own vehicle, from where the shot did. */
static void draw_threat(const struct stage *stage, const struct play *play)
{
    float heading;
    if (!signs_find_threat(stage->scene, play, &heading)) {
        return;
    }

    for (int i = 0; i < THREAT_MARKS; i++) {
        float distance = (float)(THREAT_COLUMNS + 2 * i) * stage->map->units_per_column;
        stage_put_at(stage, spot_along(stage->scene->own->at, heading, distance),
                     thin_arrow(stage->canvas, heading + (float)M_PI),
                     (struct style){INK_BRIGHT, INK_BAD, true});
    }
}

void labels_draw(const struct stage *stage, const struct play *play, struct rect covered)
{
    const struct scene *scene = stage->scene;
    const struct scene_vehicle *end = scene->vehicles + scene->world->vehicle_count;
    struct sign signs[MAX_SIGNS];
    int count = signs_list(scene, play, signs);
    draw_threat(stage, play);

    /* Its plots are left unset, since most frames use few. */
    struct placement placement;
    placement.bounds = plot_of(stage->map->rect);
    placement.count = 0;
    placement_reserve(&placement, plot_of(covered));

    struct rect within_reach = rect_inset(stage->map->rect, -TANK_REACH_COLUMNS, -TANK_REACH_ROWS);
    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        struct screen_spot at = map_project(stage->map, seen->at);
        if (seen->vehicle->state == VEHICLE_ALIVE && rect_contains(within_reach, at.x, at.y)) {
            placement_reserve(&placement, plot_of(sprites_cells_of(stage, seen)));
        }
    }

    for (int i = 0; i < count; i++) {
        draw_sign(stage, &placement, &signs[i]);
    }
    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        if (seen->vehicle->state == VEHICLE_ALIVE && seen->allegiance == ALLEGIANCE_ENEMY &&
            !is_in_view(stage, seen->at)) {
            point_from_edge(stage, &placement, seen->at,
                            stage_badge(stage->canvas, seen->allegiance),
                            stage_ink(seen->allegiance));
        }
    }
}

void labels_draw_cursor(const struct stage *stage, struct spot at)
{
    struct rect bounds = rect_inset(stage->map->rect, 1, 0);
    struct screen_spot cell = map_project(stage->map, at);
    struct rect line = {CLAMP(cell.x, bounds.x, bounds.x + bounds.width - 1) - 1,
                        CLAMP(cell.y, bounds.y, bounds.y + bounds.height - 1), 3, 1};
    canvas_text(stage->canvas, &line, on_ground(INK_PAPER, INK_WAITING), "-+-");
}

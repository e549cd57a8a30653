#include "tui-client/draw/panel.h"

#include <stdlib.h>

#include "base/text.h"
#include "room/settings/room_settings.h"
#include "tui-client/draw/sprites.h"
#include "tui-client/draw/widgets.h"

enum {
    TUBE_COLUMNS = 11,
    VESSEL_COLUMNS = 2 * TUBE_COLUMNS + 19,
    SEAT_COLUMNS = 10,
    ONE_ROW_SEAT_COLUMNS = 24,
    FEED_SHOWN_MS = 20000,
    HURRY_S = 10,
    POOR_PING_MS = 200,
    POOR_LOSS_PERCENT = 10
};

void panel_draw_link(struct canvas *canvas, struct rect line, const struct link_meter *meter)
{
    int loss = link_meter_loss_percent(meter);
    bool poor = meter->round_trip_ms >= POOR_PING_MS || loss >= POOR_LOSS_PERCENT;
    if (meter->measured) {
        canvas_label(canvas, line, ALIGN_RIGHT, plain(poor ? INK_BAD : INK_DIM),
                     " %sping %d ms  loss %d%% ", poor ? "! " : "", meter->round_trip_ms, loss);
    }
}

void panel_draw_status(struct canvas *canvas, struct rect line, const struct play *play,
                       const struct link_meter *meter, const struct scene *scene)
{
    const struct world *world = scene->world;
    const struct room_settings *settings = &play->settings;
    canvas_fill(canvas, line, ' ', on_ground(INK_TEXT, INK_PANEL));
    line = rect_inset(line, 1, 0);

    int seconds = world->phase == PHASE_FREEZE ? settings->time_per_round
                                               : scene_seconds_until(world, world->phase_ends_tick);
    canvas_label(canvas, line, ALIGN_CENTRE, strong(seconds <= HURRY_S ? INK_BAD : INK_BRIGHT),
                 "%d:%02d", seconds / 60, seconds % 60);

    if (meter != NULL) {
        panel_draw_link(canvas, line, meter);
    }

    canvas_print(canvas, &line, strong(INK_TEXT), "Round %d", world->round);
    if (settings->rounds > 0) {
        canvas_print(canvas, &line, plain(INK_TEXT), "/%d", settings->rounds);
    }
    canvas_print(canvas, &line, plain(INK_DIM), "  %s", mode_name(settings->mode));
}

static void draw_load(struct canvas *canvas, struct rect line, enum align align,
                      const struct mount *mount, int32_t tick, const struct ruleset *rules)
{
    const char *abbreviation = rules->weapons[mount->weapon].abbreviation;
    if (mount->weapon == WEAPON_NONE) {
        canvas_label(canvas, line, align, plain(INK_DIM), "empty");
    } else if (mount_is_ready(mount, tick)) {
        canvas_label(canvas, line, align, strong(INK_GOOD), "%s", abbreviation);
    } else {
        canvas_label(canvas, line, align, plain(INK_WAITING), "%s %.1fs", abbreviation,
                     (double)(mount->ready_tick - tick) / TICKS_PER_S);
    }
}

/* The selected tube's arrow is also doubled and bracketed, for those who can't go by colour. */
static void draw_arrow(struct canvas *canvas, struct rect *line, bool forward, bool selected)
{
    static const char *const fine[2][2] = {{"   ◁ ", " [◀◀]"}, {" ▷   ", "[▶▶] "}};
    static const char *const ascii[2][2] = {{"   < ", " [<<]"}, {" >   ", "[>>] "}};
    canvas_text(canvas, line, strong(selected ? INK_GOOD : INK_BAD),
                GLYPH(canvas, fine, ascii)[forward][selected]);
}

static void draw_tubes(struct canvas *canvas, struct rect line, const struct scene *scene,
                       const struct ruleset *rules)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct seat_design *seat = &scene->own->preset->seats[scene->seat];
    int selected = vehicle->seats[scene->seat].selected;

    struct rect aft = rect_take_left(&line, TUBE_COLUMNS);
    if (seat->mount_count > 1) {
        draw_load(canvas, aft, ALIGN_RIGHT, &vehicle->mounts[seat->mounts[1]], scene->world->tick,
                  rules);
        draw_arrow(canvas, &line, false, selected == 1);
    }
    canvas_text(canvas, &line, strong(INK_OWN), GLYPH(canvas, "╪▄▄▟█▄▄▄▖", "}===A===)"));
    if (seat->mount_count > 0) {
        draw_arrow(canvas, &line, true, selected == 0);
        draw_load(canvas, line, ALIGN_LEFT, &vehicle->mounts[seat->mounts[0]], scene->world->tick,
                  rules);
    }
}

static void draw_guns(struct canvas *canvas, struct rect line, const struct scene *scene,
                      const struct ruleset *rules)
{
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct seat_design *seat = &scene->own->preset->seats[scene->seat];
    for (int i = 0; i < seat->mount_count; i++) {
        draw_arrow(canvas, &line, true, i == vehicle->seats[scene->seat].selected);
        draw_load(canvas, rect_take_left(&line, TUBE_COLUMNS - 3), ALIGN_LEFT,
                  &vehicle->mounts[seat->mounts[i]], scene->world->tick, rules);
    }
}

static void draw_lookout(struct canvas *canvas, struct rect line, const struct scene *scene)
{
    int enemies = 0;
    for (int i = 0; i < scene->world->vehicle_count; i++) {
        enemies += scene->vehicles[i].allegiance == ALLEGIANCE_ENEMY &&
                   scene->vehicles[i].vehicle->state == VEHICLE_ALIVE;
    }
    canvas_print(canvas, &line, plain(enemies > 0 ? INK_BAD : INK_DIM), "Enemies in sight: %d",
                 enemies);
    if (vehicle_has_mark(scene->own->vehicle, scene->world->tick)) {
        canvas_print(canvas, &line, strong(INK_BRIGHT), "  [marked %d s]",
                     scene_seconds_until(scene->world, scene->own->vehicle->mark_ends_tick));
    }
}

static void draw_helm(struct canvas *canvas, struct rect line, const struct motion *motion)
{
    const char *to = GLYPH(canvas, "→", ">");
    bool roomy = line.width >= 34;
    canvas_text(canvas, &line, plain(INK_DIM), roomy ? "Speed " : "");
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%3d", motion->speed / UNIT_PER_S);
    canvas_print(canvas, &line, plain(INK_ACCENT), "%s%-3d ", to, motion->speed_goal / UNIT_PER_S);

    canvas_text(canvas, &line, plain(INK_DIM), roomy ? " Heading " : " ");
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%03d", scene_compass_degrees(motion->heading));
    if (motion->rudder == 0) {
        canvas_print(canvas, &line, plain(INK_ACCENT), "%s%03d ", to,
                     scene_compass_degrees(motion->heading_goal));
    } else {
        canvas_print(canvas, &line, plain(INK_ACCENT), "%s%s ", to,
                     motion->rudder < 0 ? "<<<" : ">>>");
    }
    canvas_put(canvas, line.x, line.y, sprites_arrow(canvas, scene_radians(motion->heading)),
               strong(INK_OWN));
}

static void draw_turret(struct canvas *canvas, struct rect line, const struct vehicle *vehicle,
                        const struct seat *seat)
{
    canvas_text(canvas, &line, plain(INK_DIM), "Turret ");
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%03d", scene_compass_degrees(seat->bearing));
    canvas_print(canvas, &line, plain(INK_ACCENT), "%s%03d", GLYPH(canvas, "→", ">"),
                 scene_compass_degrees(seat->traverse == 0 ? seat->bearing_goal : seat->bearing));
    canvas_print(canvas, &line, plain(INK_DIM), "  Hull %03d at %d",
                 scene_compass_degrees(vehicle->motion.heading),
                 vehicle->motion.speed / UNIT_PER_S);
}

static void draw_weapon_keys(struct canvas *canvas, struct rect line, const struct scene *scene,
                             const struct ruleset *rules, const struct options *options)
{
    const struct preset *preset = scene->own->preset;
    const struct seat_design *seat = &preset->seats[scene->seat];
    int selected = scene->own->vehicle->seats[scene->seat].selected;

    struct rect help = rect_take_right(&line, 6);
    widget_hint(canvas, &help, "?", "Help");

    if (selected >= seat->mount_count) {
        widget_hint(canvas, &line, seat->drives ? "arrows" : options->keys[ACTION_FIRE],
                    seat->drives ? "Steer" : "Mark the nearest enemy");
        widget_hint(canvas, &line, "c", "Call out");
        widget_hint(canvas, &line, "g", "Crew chat");
        return;
    }

    bool roomy = line.width >= 84;
    const weapon_id *weapons = preset->mounts[seat->mounts[selected]].weapons;
    for (int i = 0; i < WEAPONS_PER_MOUNT && weapons[i] != WEAPON_NONE; i++) {
        widget_hint(canvas, &line, options->keys[ACTION_LOAD_1 + i],
                    roomy ? rules->weapons[weapons[i]].name
                          : rules->weapons[weapons[i]].abbreviation);
    }
    widget_hint(canvas, &line, options->keys[ACTION_FIRE], "Fire");
    for (int i = 0; i < 2 && seat->mount_count > 1; i++) {
        widget_hint(canvas, &line, options->keys[ACTION_SELECT_FIRST + i],
                    preset->mounts[seat->mounts[i]].name);
    }
}

void panel_draw_vessel(struct canvas *canvas, struct rect area, const struct scene *scene,
                       const struct ruleset *rules, const struct options *options)
{
    canvas_fill(canvas, area, ' ', on_ground(INK_TEXT, INK_PANEL));
    if (scene->own == NULL || scene->own->vehicle->state != VEHICLE_ALIVE) {
        return;
    }

    area = rect_centre(rect_inset(area, 1, 0), 100, area.height);
    struct rect line = rect_take_top(&area, 1);
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct seat_design *seat = &scene->own->preset->seats[scene->seat];
    struct rect left = rect_take_left(&line, VESSEL_COLUMNS);
    if (seat->mount_count == 0) {
        draw_lookout(canvas, left, scene);
    } else if (seat->traverse > 0) {
        draw_guns(canvas, left, scene, rules);
    } else {
        draw_tubes(canvas, left, scene, rules);
    }

    if (seat->traverse > 0 && !seat->drives) {
        draw_turret(canvas, rect_take_right(&line, 35), vehicle, &vehicle->seats[scene->seat]);
    } else {
        draw_helm(canvas, rect_take_right(&line, 35), &vehicle->motion);
    }
    draw_weapon_keys(canvas, area, scene, rules, options);
}

void panel_draw_feed(struct canvas *canvas, struct rect area, const struct play *play,
                     int64_t now_ms)
{
    static const enum ink inks[] = {
        [FEED_PLAIN] = INK_DIM, [FEED_GOOD] = INK_GOOD, [FEED_BAD] = INK_BAD};

    for (int i = play->feed_count - 1; i >= MAX(play->feed_count - FEED_LINES, 0); i--) {
        const struct feed_line *line = &play->feed[i % FEED_LINES];
        int rows = widget_count_lines(canvas, line->text, area.width - 1);
        if (rows > area.height || now_ms - line->at_ms > FEED_SHOWN_MS) {
            return;
        }

        struct rect place = rect_take_bottom(&area, rows);
        canvas_put(canvas, place.x, place.y, GLYPH(canvas, U'▪', '-'), plain(INK_FRAME));
        rect_take_left(&place, 1);
        widget_paragraph(canvas, &place, plain(inks[line->tone]), line->text);
    }
}

void panel_draw_crew(struct canvas *canvas, struct rect *area, const struct scene *scene,
                     const struct play *play, const struct options *options)
{
    if (scene->own == NULL) {
        return;
    }

    const struct vehicle *vehicle = scene->own->vehicle;
    const struct preset *preset = scene->own->preset;
    if (play->settings.hit_points || preset->theatre == THEATRE_LAND) {
        struct rect line = rect_take_top(area, 1);
        canvas_print(canvas, &line, strong(INK_BRIGHT), "HP %-3d ", vehicle->hit_points);
        widget_bar(canvas, line, (double)vehicle->hit_points / preset->hit_points,
                   3 * vehicle->hit_points > preset->hit_points ? INK_GOOD : INK_BAD);
    }

    for (int i = 0; i < preset->seat_count && preset->seat_count > 1; i++) {
        char key[KEY_NAME_SIZE];
        player_index holder = vehicle->seats[i].player;
        bool changing = i == scene->seat && scene->world->tick < vehicle->seats[i].ready_tick;
        const char *name = holder == NOBODY ? "-" : play->players[holder].entry.name;
        struct rect line = rect_take_top(area, 1);
        canvas_print(canvas, &line, strong(INK_ACCENT), "%s ",
                     key_label(key, sizeof key, options->keys[ACTION_SEAT_1 + i]));
        canvas_print(canvas, &line, i == scene->seat ? strong(INK_OWN) : plain(INK_TEXT), "%-*s ",
                     SEAT_COLUMNS, preset->seats[i].name);

        /* In a narrow panel every holder has a row, so that nothing jumps when seats change. */
        if (area->width < ONE_ROW_SEAT_COLUMNS || canvas_text_width(canvas, name) > line.width) {
            line = rect_take_top(area, 1);
            rect_take_left(&line, CLAMP(line.width - canvas_text_width(canvas, name), 0, 2));
        }
        canvas_text(canvas, &line, plain(i == scene->seat ? INK_OWN : INK_DIM),
                    changing ? "..." : name);
    }
}

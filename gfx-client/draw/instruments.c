/* The clock, the weapons, the crew, the scores and the news. */
#include "client/match/standings.h"
#include "gfx-client/draw/field.h"
#include "room/settings/room_settings.h"

enum {
    HURRY_S = 10,
    FEED_SHOWN_MS = 20000,
    MOUNT_WIDTH = 235,
    SIDE_ROW = 28
};

void instruments_draw_status(struct gfx *gfx, struct box line)
{
    const struct world *world = gfx->app.match.scene.world;
    const struct room_settings *settings = &app_play(&gfx->app)->settings;
    int seconds = world->phase == PHASE_FREEZE ? settings->time_per_round
                                               : scene_seconds_until(world, world->phase_ends_tick);

    line = box_inset(line, GAP, 0);
    widget_label(gfx, line, ALIGN_CENTRE, FACE_HEADING,
                 seconds <= HURRY_S ? COLOUR_ENEMY : COLOUR_BRIGHT, "%d:%02d", seconds / 60,
                 seconds % 60);
    if (settings->rounds > 0) {
        widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT, "Round %d of %d, %s",
                     world->round, settings->rounds, mode_name(settings->mode));
    } else {
        widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT, "Round %d, %s", world->round,
                     mode_name(settings->mode));
    }
    if (gfx->app.playback == NULL) {
        widget_link(gfx, line);
    }
}

static void draw_mount(struct gfx *gfx, struct box box, int place)
{
    const struct scene *scene = &gfx->app.match.scene;
    const struct vehicle *vehicle = scene->own->vehicle;
    int index = scene->own->preset->seats[scene->seat].mounts[place];
    const struct mount *mount = &vehicle->mounts[index];
    const struct weapon *weapon =
        &app_play(&gfx->app)->prediction.arena.rules->weapons[mount->weapon];
    const char *key = gfx->app.options.keys[ACTION_SELECT_FIRST + place];
    bool is_ready = mount_is_ready(mount, scene->world->tick);
    colour paint = mount->weapon == WEAPON_NONE ? COLOUR_DIM
                   : is_ready                   ? COLOUR_GOOD
                                                : COLOUR_WAITING;

    char label[KEY_NAME_SIZE];
    box = widget_choice(gfx, (struct hotspot){box, gfx->app.view == &view_match ? key : NULL},
                        vehicle->seats[scene->seat].selected == place);
    struct box bar = box_take_bottom(&box, 16);
    const char *load = mount->weapon == WEAPON_NONE ? "empty" : weapon->abbreviation;
    type_draw(&gfx->type, box_take_right(&box, type_width(&gfx->type, FACE_SMALL, load)),
              ALIGN_RIGHT, FACE_SMALL, paint, load);
    widget_label(gfx, box_take_left(&box, 22), ALIGN_LEFT, FACE_SMALL, COLOUR_ACCENT, "%s",
                 key_label(label, sizeof label, key));
    widget_words(gfx, &box, FACE_SMALL, COLOUR_TEXT, scene->own->preset->mounts[index].name);
    widget_meter(gfx, bar,
                 mount->weapon == WEAPON_NONE
                     ? 0
                     : 1 - (double)(mount->ready_tick - scene->world->tick) /
                               MAX(weapon->load_time, 1),
                 paint);
}

void instruments_draw_vessel(struct gfx *gfx, struct box line)
{
    const struct scene *scene = &gfx->app.match.scene;
    if (scene->own == NULL || scene->own->vehicle->state != VEHICLE_ALIVE) {
        return;
    }

    const struct motion *motion = &scene->own->vehicle->motion;
    const struct seat_design *seat = &scene->own->preset->seats[scene->seat];
    const struct seat *own = &scene->own->vehicle->seats[scene->seat];
    line = box_inset(line, 8, 3);
    widget_label(gfx, box_take_right(&line, 150), ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT,
                 "Heading %03d", scene_compass_degrees(motion->heading));
    widget_label(gfx, box_take_right(&line, 215), ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT,
                 "Speed %d → %d", motion->speed / UNIT_PER_S, motion->speed_goal / UNIT_PER_S);

    for (int place = 0; place < MIN(seat->mount_count, 2); place++) {
        draw_mount(gfx, box_take_left(&line, MOUNT_WIDTH), place);
    }
    box_take_left(&line, 8);
    if (own->selected < seat->mount_count && gfx->app.view == &view_match) {
        const weapon_id *weapons = scene->own->preset->mounts[seat->mounts[own->selected]].weapons;
        for (int i = 0; i < WEAPONS_PER_MOUNT && weapons[i] != WEAPON_NONE; i++) {
            widget_button(gfx, &line, gfx->app.options.keys[ACTION_LOAD_1 + i],
                          gfx->app.client->rules->weapons[weapons[i]].abbreviation);
        }
    }
}

static void draw_crew(struct gfx *gfx, struct box *area, const struct play *play)
{
    const struct scene *scene = &gfx->app.match.scene;
    const struct vehicle *vehicle = scene->own->vehicle;
    const struct preset *preset = scene->own->preset;
    if (play->settings.hit_points || preset->theatre == THEATRE_LAND) {
        struct box line = box_take_top(area, ROW_HEIGHT);
        widget_label(gfx, box_take_left(&line, 84), ALIGN_LEFT, FACE_SMALL, COLOUR_BRIGHT, "HP %d",
                     vehicle->hit_points);
        widget_meter(gfx, line, (double)vehicle->hit_points / preset->hit_points,
                     3 * vehicle->hit_points > preset->hit_points ? COLOUR_GOOD : COLOUR_ENEMY);
    }

    for (int i = 0; i < preset->seat_count && preset->seat_count > 1; i++) {
        char label[KEY_NAME_SIZE];
        const char *key = gfx->app.options.keys[ACTION_SEAT_1 + i];
        player_index holder = vehicle->seats[i].player;
        struct box rows = widget_choice(
            gfx,
            (struct hotspot){box_take_top(area, 50), play->prediction.only_watches ? NULL : key},
            i == scene->seat);
        widget_label(gfx, box_take_top(&rows, 26), ALIGN_LEFT, FACE_SMALL, COLOUR_ACCENT, "%s %s",
                     key_label(label, sizeof label, key), preset->seats[i].name);
        type_draw(&gfx->type, rows, ALIGN_LEFT, FACE_SMALL, COLOUR_TEXT,
                  holder == NOBODY ? "empty" : play->players[holder].entry.name);
    }
}

static void draw_standings(struct gfx *gfx, struct box *area, const struct play *play)
{
    const struct scene *scene = &gfx->app.match.scene;
    const struct roster_entry *standings[MAX_PLAYERS];
    int count = standings_best(play, standings, (int)(area->height / 2 / SIDE_ROW));
    type_draw(&gfx->type, box_take_top(area, ROW_HEIGHT), ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM,
              "Wins / frags");

    for (int i = 0; i < count; i++) {
        const struct score_line *score = &standings[i]->score;
        int vehicle;
        int seat;
        bool is_alive =
            world_find_seat(scene->world, (player_index)score->player, &vehicle, &seat) &&
            (scene->world->vehicles[vehicle].state == VEHICLE_ALIVE ||
             scene->world->vehicles[vehicle].state == VEHICLE_HIDDEN);
        struct box line = box_take_top(area, SIDE_ROW);
        widget_label(gfx, box_take_right(&line, 66), ALIGN_RIGHT, FACE_SMALL, COLOUR_TEXT,
                     "%d / %d", score->wins, score->frags);
        type_draw(&gfx->type, line, ALIGN_LEFT, FACE_SMALL,
                  is_alive ? widget_allegiance_colour(gfx, scene->vehicles[vehicle].allegiance)
                           : COLOUR_DIM,
                  standings[i]->name);
    }
}

static void draw_feed(struct gfx *gfx, struct box area, const struct play *play)
{
    static const colour colours[] = {
        [FEED_PLAIN] = COLOUR_DIM, [FEED_GOOD] = COLOUR_GOOD, [FEED_BAD] = COLOUR_ENEMY};
    for (int i = play->feed_count - 1; i >= MAX(play->feed_count - FEED_LINES, 0); i--) {
        const struct feed_line *line = &play->feed[i % FEED_LINES];
        float height = widget_wrapped_height(gfx, FACE_SMALL, line->text, area.width) + 10;
        if (height > area.height || gfx->app.now_ms - line->at_ms > FEED_SHOWN_MS) {
            return;
        }
        struct box place = box_take_bottom(&area, height);
        widget_wrapped(gfx, &place, FACE_SMALL, colours[line->tone], line->text);
    }
}

void instruments_draw_side(struct gfx *gfx, struct box area)
{
    const struct scene *scene = &gfx->app.match.scene;
    const struct play *play = app_play(&gfx->app);
    struct spot size = spot_of(scene->terrain->size);
    area = box_inset(area, 12, 0);

    if (size.x * gfx->camera.zoom > gfx->camera.box.width + 1 ||
        size.y * gfx->camera.zoom > gfx->camera.box.height + 1) {
        field_draw_minimap(gfx, box_take_top(&area, MIN(area.width * size.y / size.x, area.width)));
    }
    if (scene->own != NULL) {
        draw_crew(gfx, &area, play);
    }
    draw_standings(gfx, &area, play);
    draw_feed(gfx, area, play);
}

#include "gfx-client/draw/instruments.h"

#include <math.h>

#include "client/model/signs.h"
#include "client/screens/match.h"
#include "client/screens/watch.h"
#include "gfx-client/draw/field.h"
#include "gfx-client/draw/scores.h"

enum {
    GUN_WIDTH = 235,
    TUBE_WIDTH = 170,
    THROTTLE_WIDTH = 46,
    CLOCK_WIDTH = 110,
    TEAM_WIDTH = 270,
    ZONE_WIDTH = 40,
    TIMELINE_SLOTS = 240
};

/* Its bar grows away from the middle of the line, toward the score that wins. */
static void draw_team(struct gfx *gfx, struct box box, const struct hud_teams *teams, int team)
{
    bool is_left = team == 0;
    colour paint = widget_allegiance_colour(gfx, is_left ? ALLEGIANCE_ALLY : ALLEGIANCE_ENEMY);
    box = box_inset(box, 12, 0);
    if (teams->goal > 0) {
        struct box bar = box_inset(box_take_bottom(&box, 12), 0, 3.5F);
        float width = bar.width * (float)MAX(teams->scores[team], 0) / (float)teams->goal;
        display_fill(&gfx->display, bar, COLOUR_BUTTON);
        display_fill(&gfx->display,
                     is_left ? box_take_right(&bar, width) : box_take_left(&bar, width), paint);
        widget_label(gfx, box, is_left ? ALIGN_LEFT : ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM, "to %d",
                     teams->goal);
    }
    widget_label(gfx, box, is_left ? ALIGN_RIGHT : ALIGN_LEFT, FACE_BOLD, paint, "%s  %d",
                 teams->names[team], teams->scores[team]);
}

static void draw_zone(struct gfx *gfx, struct box box, const struct scene_zone *zone, int number)
{
    struct spot at = {box.x + box.width / 2, box.y + box.height / 2};
    colour paint = widget_allegiance_colour(gfx, zone->leaning);
    display_disc(&gfx->display, at, 16, zone->is_held ? paint : COLOUR_BUTTON);
    display_arc(&gfx->display, at, 17, 2.5F, zone->share, paint);
    widget_label(gfx, box, ALIGN_CENTRE, FACE_BOLD, zone->is_held ? COLOUR_PAPER : COLOUR_TEXT,
                 "%d", number);
}

static void draw_teams(struct gfx *gfx, struct box line, const struct hud_teams *teams)
{
    draw_team(gfx, box_take_left(&line, TEAM_WIDTH), teams, 0);
    draw_team(gfx, box_take_right(&line, TEAM_WIDTH), teams, 1);
    for (int i = 0; i < teams->zone_count; i++) {
        draw_zone(gfx, box_take_left(&line, ZONE_WIDTH), &teams->zones[i], i + 1);
    }
}

void instruments_draw_status(struct gfx *gfx, struct box line, const struct hud *hud)
{
    const struct hud_round *round = &hud->round;
    line = box_inset(line, GAP, 0);
    if (round->region != NULL) {
        widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, COLOUR_OWN, "For %s", round->region);
    } else if (round->count > 1) {
        widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT, "Round %d of %d, %s",
                     round->number, round->count, round->mode);
    } else {
        widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT, "Round %d, %s", round->number,
                     round->mode);
    }
    if (gfx->app->playback == NULL) {
        widget_link(gfx, line);
    }

    if (hud->teams.is_shown) {
        float width = (float)(2 * TEAM_WIDTH + hud->teams.zone_count * ZONE_WIDTH);
        struct box middle = box_centre(line, width + CLOCK_WIDTH, line.height);
        draw_teams(gfx, box_take_left(&middle, width), &hud->teams);
        line = middle;
    }
    widget_label(gfx, line, ALIGN_CENTRE, FACE_HEADING,
                 round->is_ending ? COLOUR_ENEMY : COLOUR_BRIGHT, "%d:%02d",
                 round->seconds_left / 60, round->seconds_left % 60);
}

/* A spectator's click presses nothing. */
static const char *clickable(const struct gfx *gfx, const char *key)
{
    return app_shows(gfx->app, SCREEN_MATCH) ? key : NULL;
}

static void draw_mount(struct gfx *gfx, struct box box, const struct hud_mount *mount)
{
    static const colour colours[] = {
        [LOAD_EMPTY] = COLOUR_DIM, [LOAD_LOADING] = COLOUR_WAITING, [LOAD_READY] = COLOUR_GOOD};

    char label[KEY_NAME_SIZE];
    box =
        widget_choice(gfx, (struct hotspot){box, {clickable(gfx, mount->key)}}, mount->is_selected);
    struct box bar = box_take_bottom(&box, 16);
    type_draw(&gfx->type, box_take_right(&box, type_width(&gfx->type, FACE_SMALL, mount->load)),
              ALIGN_RIGHT, FACE_SMALL, colours[mount->state], mount->load);
    widget_label(gfx, box_take_left(&box, 22), ALIGN_LEFT, FACE_SMALL, COLOUR_ACCENT, "%s",
                 key_label(label, sizeof label, mount->key));
    widget_words(gfx, &box, FACE_SMALL, COLOUR_TEXT, mount->name);
    widget_meter(gfx, bar, mount->progress, colours[mount->state]);
}

static bool has_room_for_names(struct gfx *gfx, float room, const struct hud_station *station)
{
    for (int i = 0; i < station->weapon_count; i++) {
        room -= widget_button_width(gfx, station->weapons[i].key, station->weapons[i].name);
    }
    return station->turret_keys[0] == NULL &&
           room >= widget_button_width(gfx, gfx->app->options.keys[ACTION_ZOOM], "Zoom");
}

static void draw_station_keys(struct gfx *gfx, struct box line, const struct hud_station *station)
{
    bool is_roomy = has_room_for_names(gfx, line.width, station);
    for (int i = 0; i < station->weapon_count; i++) {
        const struct hud_weapon *weapon = &station->weapons[i];
        widget_button(gfx, &line, weapon->key, is_roomy ? weapon->name : weapon->abbreviation);
    }
    if (station->turret_keys[0] != NULL) {
        widget_button(gfx, &line, station->turret_keys[0], "Turret ‹");
        widget_button(gfx, &line, station->turret_keys[1], "›");
    }

    if (station->kind == STATION_COMMAND) {
        widget_button(gfx, &line, station->fire_key, "Mark");
        widget_button(gfx, &line, station->waypoint_key, "Waypoint");
        widget_label(gfx, box_inset(line, 8, 0), ALIGN_LEFT, FACE_SMALL,
                     station->enemies_in_sight > 0 ? COLOUR_ENEMY : COLOUR_DIM, "%d in sight",
                     station->enemies_in_sight);
    } else {
        widget_button(gfx, &line, gfx->app->options.keys[ACTION_ZOOM], "Zoom");
    }
}

static void draw_throttle_arrow(struct gfx *gfx, struct box box, enum action action, float heading)
{
    box = box_inset(box, 7, 1);
    bool is_pointed_at =
        widget_hotspot(gfx, (struct hotspot){box, {gfx->app->options.keys[action]}});
    struct spot middle = {box.x + box.width / 2, box.y + box.height / 2};
    display_round(&gfx->display, box, 7, is_pointed_at ? COLOUR_CHOSEN : COLOUR_BUTTON);
    display_arrowhead(&gfx->display, spot_along(middle, heading, 6), heading, 12, COLOUR_ACCENT);
}

/* A click on the map only steers, so the mouse needs these to get under way. */
static void draw_throttle(struct gfx *gfx, struct box box)
{
    draw_throttle_arrow(gfx, box_take_top(&box, box.height / 2), ACTION_FASTER, -(float)M_PI_2);
    draw_throttle_arrow(gfx, box, ACTION_SLOWER, (float)M_PI_2);
}

void instruments_draw_vessel(struct gfx *gfx, struct box line, const struct hud *hud)
{
    if (!hud->is_alive) {
        return;
    }

    line = box_inset(line, 8, 3);
    widget_label(gfx, box_take_right(&line, 150), ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT,
                 "Heading %03d", hud->motion.heading);
    widget_label(gfx, box_take_right(&line, 190), ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT,
                 "Speed %d → %d", hud->motion.speed, hud->motion.speed_goal);

    const struct hud_station *station = &hud->station;
    if (station->drives && app_shows(gfx->app, SCREEN_MATCH)) {
        draw_throttle(gfx, box_take_right(&line, THROTTLE_WIDTH));
    }

    float width = station->kind == STATION_TUBES ? TUBE_WIDTH : GUN_WIDTH;
    for (int i = 0; i < MIN(station->mount_count, SELECTABLE_MOUNTS); i++) {
        draw_mount(gfx, box_take_left(&line, width), &station->mounts[i]);
    }
    box_take_left(&line, 8);
    if (app_shows(gfx->app, SCREEN_MATCH)) {
        draw_station_keys(gfx, line, station);
    }
}

static void draw_crew(struct gfx *gfx, struct box *area, const struct hud *hud)
{
    if (hud->health.is_shown) {
        struct box line = box_take_top(area, ROW_HEIGHT);
        widget_label(gfx, box_take_left(&line, 84), ALIGN_LEFT, FACE_SMALL, COLOUR_BRIGHT, "HP %d",
                     hud->health.points);
        widget_meter(gfx, line, hud->health.share, hud->health.is_low ? COLOUR_ENEMY : COLOUR_GOOD);
    }

    for (int i = 0; i < hud->seat_count; i++) {
        const struct hud_seat *seat = &hud->seats[i];
        const char *holder = seat->holder != NULL ? seat->holder : "empty";
        char label[KEY_NAME_SIZE];
        struct box rows = widget_choice(
            gfx, (struct hotspot){box_take_top(area, 50), {clickable(gfx, seat->key)}},
            seat->is_own);
        widget_label(gfx, box_take_top(&rows, 26), ALIGN_LEFT, FACE_SMALL, COLOUR_ACCENT, "%s %s",
                     key_label(label, sizeof label, seat->key), seat->name);
        type_draw(&gfx->type, rows, ALIGN_LEFT, FACE_SMALL, COLOUR_TEXT,
                  seat->is_changing ? "..." : holder);
    }
}

static void draw_feed(struct gfx *gfx, struct box area, const struct hud *hud)
{
    static const colour colours[] = {
        [FEED_PLAIN] = COLOUR_DIM, [FEED_GOOD] = COLOUR_GOOD, [FEED_BAD] = COLOUR_ENEMY};

    for (int i = 0; i < hud->feed_count; i++) {
        const struct feed_line *line = hud->feed[i];
        float height = widget_wrapped_height(gfx, FACE_SMALL, line->text, area.width) + 10;
        if (height > area.height) {
            return;
        }

        struct box entry = box_take_bottom(&area, height);
        widget_wrapped(gfx, &entry, FACE_SMALL, colours[line->tone], line->text);
    }
}

void instruments_draw_side(struct gfx *gfx, struct box area, const struct hud *hud)
{
    const struct scene *scene = &gfx->app->match.scene;
    struct spot size = spot_of(scene->terrain->size);
    area = box_inset(area, 12, 0);

    if (size.x * gfx->camera.zoom > gfx->camera.box.width + 1 ||
        size.y * gfx->camera.zoom > gfx->camera.box.height + 1) {
        field_draw_minimap(gfx, box_take_top(&area, MIN(area.width * size.y / size.x, area.width)));
    }
    draw_crew(gfx, &area, hud);
    scores_draw_brief(gfx, &area);

    /* Chat takes the place of the news while there is any, and so never covers the map. */
    struct chat chat;
    box_take_top(&area, 8);
    if (match_list_chat(gfx->app, &chat)) {
        widget_chat_lines(gfx, area, &chat);
    } else {
        draw_feed(gfx, area, hud);
    }
}

/* They differ in shape, so that they need no colour. */
static void draw_mark(struct gfx *gfx, struct spot at, enum replay_mark_kind kind)
{
    if (kind == REPLAY_MARK_ROUND) {
        display_fill(&gfx->display, (struct box){at.x - 1.5F, at.y - 13, 3, 26}, COLOUR_BRIGHT);
    } else if (kind == REPLAY_MARK_KILL) {
        display_disc(&gfx->display, at, 6.5F, COLOUR_PAPER);
        display_disc(&gfx->display, at, 5, widget_allegiance_colour(gfx, ALLEGIANCE_ENEMY));
    }
}

void instruments_draw_timeline(struct gfx *gfx, struct box line, double progress)
{
    widget_button(gfx, &line, WATCH_PREVIOUS_MARK_KEY, "Previous");
    widget_button(gfx, &line, WATCH_NEXT_MARK_KEY, "Next");
    line = box_inset(line, 8, 0);
    widget_meter(gfx, line, progress, COLOUR_ACCENT);
    widget_hotspot(gfx, (struct hotspot){line, {.prepare = watch_click_timeline}});

    enum replay_mark_kind slots[TIMELINE_SLOTS];
    watch_describe_timeline(gfx->app, slots, TIMELINE_SLOTS);
    for (int i = 0; i < TIMELINE_SLOTS; i++) {
        float x = line.x + line.width * ((float)i + 0.5F) / TIMELINE_SLOTS;
        draw_mark(gfx, (struct spot){x, line.y + line.height / 2}, slots[i]);
    }

    float head = line.x + line.width * (float)progress;
    display_round(&gfx->display, (struct box){head - 3, line.y + line.height / 2 - 12, 6, 24}, 3,
                  COLOUR_OWN);
}

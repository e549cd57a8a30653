/* Draws a room before its match. */
#include "gfx-client/draw/widgets.h"
#include "room/settings/room_settings.h"

enum {
    LEFT_WIDTH = 540,
    CHAT_HEIGHT = 230,
    POINT_RADIUS = 19
};

static const colour state_colours[POINT_STATE_COUNT] = {[POINT_EMPTY] = COLOUR_TEXT,
                                                        [POINT_LOCKED] = COLOUR_WAITING,
                                                        [POINT_UNLOCKED] = COLOUR_GOOD,
                                                        [POINT_FULL] = COLOUR_ENEMY};

static void focus_points(struct app *app, float across)
{
    (void)across;
    app->edits_rules = false;
}

static void focus_rules(struct app *app, float across)
{
    (void)across;
    app->edits_rules = true;
}

static void draw_member(struct gfx *gfx, struct box line, const struct member_entry *member)
{
    const struct client *client = gfx->app.client;
    bool is_owner = member->id == client->room.owner;
    const char *mark = member->bot     ? room_skill_name(member->skill)
                       : member->ready ? "ready"
                                       : "not ready";
    if (client->room.owner != 0) {
        type_draw(&gfx->type, box_take_right(&line, 100), ALIGN_RIGHT, FACE_SMALL,
                  member->ready || is_owner ? COLOUR_GOOD : COLOUR_DIM, is_owner ? "owner" : mark);
    }
    widget_words(gfx, &line, FACE_TEXT,
                 member->id == client->welcome.player_id ? COLOUR_OWN : COLOUR_TEXT, member->name);
}

static void draw_point_name(struct gfx *gfx, struct box *line, int point, colour paint)
{
    widget_label(gfx, box_take_left(line, 66), ALIGN_LEFT, FACE_BOLD, paint, "%d%s", point + 1,
                 !gfx->app.client->room.settings.teams ? ""
                 : point % 2 == 0                      ? " A"
                                                       : " B");
}

static void draw_seats(struct gfx *gfx, struct box *list, int point)
{
    static const char *const keys[MAX_SEATS] = {"1", "2", "3", "4"};
    const struct room_view *room = &gfx->app.client->room;
    const struct preset *preset = crews_preset_of(gfx->app.client, point);

    for (int seat = 0; seat < preset->seat_count && crews_state_of(room, point) != POINT_EMPTY;
         seat++) {
        struct box row = box_take_top(list, ROW_HEIGHT);
        box_take_left(&row, 30);
        struct box line = widget_choice(
            gfx,
            (struct hotspot){row, point == crews_own_point(gfx->app.client) ? keys[seat] : "space",
                             .prepare = focus_points},
            false);
        widget_label(gfx, box_take_left(&line, 160), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM, "%d  %s",
                     seat + 1, preset->seats[seat].name);
        for (const struct member_entry *member = room->members;
             member < room->members + room->members_count; member++) {
            if (member->point == point && member->seat == seat) {
                draw_member(gfx, line, member);
            }
        }
    }
}

/* The first click on a crew shows its seats, and the next joins it or leaves it. */
static void draw_crews(struct gfx *gfx, struct box list)
{
    struct app *app = &gfx->app;
    const struct room_view *room = &app->client->room;
    for (const struct member_entry *member = room->members;
         member < room->members + room->members_count; member++) {
        if (member->point < 0 && list.height > (MAX_SEATS + 3) * ROW_HEIGHT) {
            struct box line = box_inset(box_take_bottom(&list, 30), 12, 0);
            widget_words(gfx, &line, FACE_SMALL, COLOUR_DIM, "No seat yet:  ");
            draw_member(gfx, line, member);
        }
    }

    app->point = CLAMP(app->point, 0, MAX(room->points_count - 1, 0));
    for (int point = widget_first_row(app->point, room->points_count,
                                      box_inset(list, 0, MAX_SEATS * ROW_HEIGHT / 2.0F));
         point < room->points_count; point++) {
        int state = crews_state_of(room, point);
        struct box line = widget_choice(gfx,
                                        (struct hotspot){box_take_top(&list, ROW_HEIGHT),
                                                         point == app->point ? "space" : NULL,
                                                         &app->point, point, focus_points},
                                        point == app->point && !app->edits_rules);
        type_draw(&gfx->type, box_take_right(&line, 80), ALIGN_RIGHT, FACE_SMALL,
                  state_colours[state], crews_state_name(state));
        draw_point_name(gfx, &line, point, state_colours[state]);
        widget_words(gfx, &line, FACE_TEXT, COLOUR_BRIGHT,
                     state != POINT_EMPTY ? crews_preset_of(app->client, point)->name : "");
        if (point == app->point) {
            draw_seats(gfx, &list, point);
        }
    }
}

static void draw_members(struct gfx *gfx, struct box box)
{
    const struct room_view *room = &gfx->app.client->room;
    char title[48];
    TEXT_FORMAT(title, lobby_has_crews(&gfx->app) ? "Crews (%d here)" : "Players: %d of %d",
                room->members_count, room->settings.size);
    struct box list = widget_panel(gfx, box, title);
    if (lobby_has_crews(&gfx->app)) {
        draw_crews(gfx, list);
        return;
    }

    for (const struct member_entry *member = room->members;
         member < room->members + room->members_count; member++) {
        struct box line = box_inset(box_take_top(&list, 32), 12, 0);
        draw_point_name(gfx, &line, member->point, COLOUR_DIM);
        draw_member(gfx, line, member);
    }
}

static void draw_rules(struct gfx *gfx, struct box box)
{
    struct app *app = &gfx->app;
    const struct setting *rows[MAX_RULES];
    int count = lobby_list_rules(app, rows);
    struct box list = widget_panel(gfx, box, "Rules");
    int first = widget_first_row(app->cursor, count, list);
    int hidden = count - first - (int)(list.height / ROW_HEIGHT);
    if (hidden > 0) {
        struct box line = {list.x, list.y - ROW_HEIGHT, list.width, ROW_HEIGHT};
        widget_label(gfx, line, ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM, "%d more below", hidden);
        widget_hotspot(gfx, (struct hotspot){line, NULL, &app->cursor, count - 1});
    }

    for (int i = first; i < count; i++) {
        widget_setting(
            gfx,
            (struct hotspot){box_take_top(&list, ROW_HEIGHT),
                             common_owns_room(app) ? "right" : NULL, &app->cursor, i, focus_rules},
            rows[i], &app->client->room.settings, lobby_edits_rules(app) && i == app->cursor);
    }
}

static void draw_map(struct gfx *gfx, struct box box)
{
    struct app *app = &gfx->app;
    const struct room_view *room = &app->client->room;
    const struct terrain *terrain = lobby_preview(app);
    struct camera camera = camera_over(box_inset(box, 8, 8), terrain);
    display_clip(&gfx->display, &camera.box);
    ground_draw(&gfx->ground, &gfx->display, &camera, terrain);
    display_clip(&gfx->display, NULL);

    for (int point = 0; point < MIN(room->points_count, terrain->spawn_count); point++) {
        struct spot at = camera_project(&camera, spot_of(terrain->spawns[point].at));
        struct box button = box_around(at, POINT_RADIUS);
        bool is_own = point == crews_own_point(app->client);
        bool is_chosen = lobby_has_crews(app) &&
                         (widget_hotspot(gfx, (struct hotspot){button, "space", &app->point, point,
                                                               focus_points}) ||
                          point == app->point);
        colour paint = is_own ? COLOUR_OWN : state_colours[crews_state_of(room, point)];
        display_disc(&gfx->display, at, POINT_RADIUS + (is_chosen ? 5.0F : 2.0F), paint);
        display_disc(&gfx->display, at, POINT_RADIUS - 1, is_own ? COLOUR_OWN : COLOUR_PAPER);
        widget_label(gfx, button, ALIGN_CENTRE, FACE_SMALL, is_own ? COLOUR_PAPER : paint, "%d",
                     point + 1);
    }
}

void paint_lobby(struct gfx *gfx, struct box area)
{
    const struct room_view *room = &gfx->app.client->room;
    char next_step[64];
    char name[NAME_SIZE + 16];
    lobby_next_step(&gfx->app, next_step, sizeof next_step);
    TEXT_FORMAT(name, "%s%s", room->name, room->has_password ? "  [password]" : "");
    widget_top(gfx, &area, name, next_step);

    struct box left = box_take_left(&area, LEFT_WIDTH);
    draw_rules(gfx, box_take_bottom(&left, (lobby_has_crews(&gfx->app) ? 8 : 12) * ROW_HEIGHT));
    draw_members(gfx, left);
    widget_chat(gfx, box_take_bottom(&area, CHAT_HEIGHT), "Chat", "enter");
    draw_map(gfx, area);
}

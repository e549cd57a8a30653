#include "gfx-client/screens/lobby.h"

#include "client/screens/lobby.h"
#include "client/ui/common.h"
#include "gfx-client/draw/labels.h"

enum {
    LEFT_WIDTH = 540,
    CHAT_HEIGHT = 230,
    FEW_MEMBERS = 7,
    POINT_RADIUS = 16
};

static const colour state_colours[POINT_STATE_COUNT] = {[POINT_EMPTY] = COLOUR_TEXT,
                                                        [POINT_LOCKED] = COLOUR_WAITING,
                                                        [POINT_UNLOCKED] = COLOUR_GOOD,
                                                        [POINT_FULL] = COLOUR_ENEMY};

static void draw_member(struct gfx *gfx, struct box line, const struct member_row *member)
{
    if (member->status != NULL) {
        type_draw(&gfx->type, box_take_right(&line, 100), ALIGN_RIGHT, FACE_SMALL,
                  member->is_ready ? COLOUR_GOOD : COLOUR_DIM, member->status);
    }
    widget_words(gfx, &line, FACE_TEXT, member->is_own ? COLOUR_OWN : COLOUR_TEXT, member->name);
}

static void draw_point_name(struct gfx *gfx, struct box *line, int point, const char *team,
                            colour paint)
{
    widget_label(gfx, box_take_left(line, 66), ALIGN_LEFT, FACE_BOLD, paint, "%d%s%s", point + 1,
                 team[0] != '\0' ? " " : "", team);
}

static void draw_seats(struct gfx *gfx, struct box *list, const struct roster *roster, bool is_own)
{
    for (int i = 0; i < roster->seat_count; i++) {
        char label[KEY_NAME_SIZE];
        const char *key = gfx->app->options.keys[ACTION_SEAT_1 + i];
        struct box row = box_take_top(list, ROW_HEIGHT);
        box_take_left(&row, 30);
        struct box line = widget_choice(
            gfx, (struct hotspot){row, {is_own ? key : "space", .prepare = lobby_focus_points}},
            false);
        widget_label(gfx, box_take_left(&line, 160), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM, "%s  %s",
                     key_label(label, sizeof label, key), roster->seats[i].name);
        if (roster->seats[i].holder != NULL) {
            draw_member(gfx, line, roster->seats[i].holder);
        }
    }
}

/* The first click on a crew shows its seats, and the next joins it or leaves it. */
static void draw_crews(struct gfx *gfx, struct box list, const struct roster *roster)
{
    for (int i = 0; i < roster->member_count; i++) {
        if (roster->members[i].point < 0 && list.height > (MAX_SEATS + 3) * ROW_HEIGHT) {
            struct box line = box_inset(box_take_bottom(&list, 30), 12, 0);
            widget_words(gfx, &line, FACE_SMALL, COLOUR_DIM, "No seat yet:  ");
            draw_member(gfx, line, &roster->members[i]);
        }
    }

    const struct lobby_screen *lobby = &gfx->app->lobby;
    struct box room_for_points = box_inset(list, 0, (float)roster->seat_count * ROW_HEIGHT / 2);
    for (int i = widget_first_row(lobby->point, roster->point_count, room_for_points);
         i < roster->point_count; i++) {
        const struct point_row *point = &roster->points[i];
        bool is_chosen = i == lobby->point;
        struct hotspot hotspot = {
            box_take_top(&list, ROW_HEIGHT),
            {is_chosen ? "space" : NULL, CURSOR_POINT, i, lobby_focus_points}};
        struct box line = widget_choice(gfx, hotspot, is_chosen && !lobby->edits_rules);
        type_draw(&gfx->type, box_take_right(&line, 80), ALIGN_RIGHT, FACE_SMALL,
                  state_colours[point->state], point->state_name);
        draw_point_name(gfx, &line, i, point->team, state_colours[point->state]);
        widget_words(gfx, &line, FACE_TEXT, COLOUR_BRIGHT, point->vehicle);
        if (is_chosen) {
            draw_seats(gfx, &list, roster, point->is_own);
        }
    }
}

static void draw_members(struct gfx *gfx, struct box box, const struct roster *roster)
{
    char title[48];
    TEXT_FORMAT(title, roster->has_crews ? "Crews (%d here)" : "Players: %d of %d",
                roster->member_count, gfx->app->client->room.settings.size);
    struct box list = widget_panel(gfx, box, title);
    if (roster->has_crews) {
        draw_crews(gfx, list, roster);
        return;
    }

    for (int i = 0; i < roster->member_count; i++) {
        const struct member_row *member = &roster->members[i];
        struct box line = box_inset(box_take_top(&list, 32), 12, 0);
        draw_point_name(gfx, &line, member->point, member->team, COLOUR_DIM);
        draw_member(gfx, line, member);
    }
}

static void draw_rules(struct gfx *gfx, struct box box)
{
    const struct app *app = gfx->app;
    const struct setting *rows[MAX_RULES];
    int count = lobby_list_rules(app, rows);
    struct box list = widget_panel(gfx, box, "Rules");
    int first = widget_first_row(app->nav.cursor, count, list);
    int hidden = count - first - (int)(list.height / ROW_HEIGHT);
    if (hidden > 0) {
        struct box line = {list.x, list.y - ROW_HEIGHT, list.width, ROW_HEIGHT};
        widget_label(gfx, line, ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM, "%d more below", hidden);
        widget_hotspot(gfx, (struct hotspot){line, {NULL, CURSOR_ROW, count - 1}});
    }

    for (int i = first; i < count; i++) {
        struct page_row row =
            page_row_of_setting(rows[i], &app->client->room.settings, app->client->rules);
        widget_form_row(gfx,
                        (struct hotspot){box_take_top(&list, ROW_HEIGHT),
                                         {common_owns_room(app) ? "right" : NULL, CURSOR_ROW, i,
                                          lobby_focus_rules}},
                        &row, lobby_edits_rules(app) && i == app->nav.cursor);
    }
}

static void draw_map(struct gfx *gfx, struct box box, const struct roster *roster)
{
    const struct app *app = gfx->app;
    const struct terrain *terrain = &app->lobby.preview.terrain;
    struct camera camera = camera_over(box_inset(box, 8, 8), terrain);
    display_clip(&gfx->display, &camera.box);
    ground_draw(&gfx->ground, &gfx->display, &camera, terrain);
    display_clip(&gfx->display, NULL);

    struct placement placement = {plot_of(camera.box)};
    for (int point = 0; point < MIN(roster->point_count, terrain->spawn_count); point++) {
        struct spot at = camera_project(&camera, spot_of(terrain->spawns[point].at));
        struct plot plot = plot_of(box_around(at, POINT_RADIUS));
        placement_put_near(&placement, &plot);

        struct box button = box_of(plot);
        at = (struct spot){button.x + POINT_RADIUS, button.y + POINT_RADIUS};
        bool is_own = roster->points[point].is_own;
        bool is_chosen =
            roster->has_crews &&
            (widget_hotspot(
                 gfx,
                 (struct hotspot){button, {"space", CURSOR_POINT, point, lobby_focus_points}}) ||
             point == app->lobby.point);
        colour paint = is_own ? COLOUR_OWN : state_colours[roster->points[point].state];
        display_disc(&gfx->display, at, POINT_RADIUS + (is_chosen ? 5.0F : 2.0F), paint);
        display_disc(&gfx->display, at, POINT_RADIUS - 1, is_own ? COLOUR_OWN : COLOUR_PAPER);
        widget_label(gfx, button, ALIGN_CENTRE, FACE_SMALL, is_own ? COLOUR_PAPER : paint, "%d",
                     point + 1);
    }
}

void paint_lobby(struct gfx *gfx, struct box area)
{
    const struct room_view *room = &gfx->app->client->room;
    char next_step[64];
    char name[2 * NAME_SIZE + 24];
    lobby_next_step(gfx->app, next_step, sizeof next_step);
    TEXT_COPY(name, room->has_password ? "[password] " : "");
    lobby_append_title(gfx->app, name, sizeof name);
    widget_top(gfx, &area, name, next_step);

    type_draw(&gfx->type, box_inset(box_take_bottom(&area, ROW_HEIGHT), GAP, 0), ALIGN_LEFT,
              FACE_TEXT, COLOUR_OWN, lobby_rule_help(gfx->app));

    struct roster roster;
    roster_build(&roster, gfx->app->client, gfx->app->lobby.point);
    struct box left = box_take_left(&area, LEFT_WIDTH);
    bool is_long = roster.has_crews || roster.member_count > FEW_MEMBERS;
    draw_rules(gfx, box_take_bottom(&left, (is_long ? 8 : 11) * ROW_HEIGHT));
    draw_members(gfx, left, &roster);
    widget_chat(gfx, box_take_bottom(&area, CHAT_HEIGHT), "Chat", "enter");
    draw_map(gfx, area, &roster);
}

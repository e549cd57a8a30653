/* Draws a room before its match. */
#include "base/clock.h"
#include "base/text.h"
#include "client/screens/screens.h"
#include "room/catalog/offer.h"
#include "room/settings/game_options.h"
#include "room/settings/room_settings.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    RULES_COLUMNS = 38
};

static void draw_members(struct app *app, struct rect box)
{
    const struct room_view *room = &app->client->room;
    char title[32];
    TEXT_FORMAT(title, lobby_has_crews(app) ? "Crews (%d here)" : "Players %d/%d",
                room->members_count, room->settings.size);
    struct rect inside = widget_box(canvas_of(app), box, title, INK_PAPER);

    if (!lobby_has_crews(app) && inside.height > room->members_count) {
        canvas_label(canvas_of(app), rect_take_bottom(&inside, 1), ALIGN_LEFT, plain(INK_GOLD),
                     "%s", mode_get(room->settings.mode)->summary);
    }
    if (room->owner == 0 && inside.height > room->members_count) {
        canvas_label(canvas_of(app), rect_take_bottom(&inside, 1), ALIGN_LEFT, plain(INK_DIM),
                     "Bots take the empty places.");
    }
    crews_draw_list(app, inside);
}

static void draw_rules(struct app *app, struct rect box)
{
    const struct client *client = app->client;
    const struct setting *rows[MAX_RULES];
    int count = lobby_list_rules(app, rows);
    struct rect inside = widget_box(canvas_of(app), box, "Rules", INK_PAPER);
    int first = widget_scroll(app->cursor, count, inside.height);
    if (first + inside.height < count) {
        canvas_label(canvas_of(app), rect_row(inside, inside.height), ALIGN_RIGHT, plain(INK_DIM),
                     " %d more below ", count - first - inside.height);
    }

    for (int i = first; i < count; i++) {
        struct rect line = rect_take_top(&inside, 1);
        frame_draw_setting(app, line, rows[i], &client->room.settings,
                           (lobby_edits_rules(app) || !common_owns_room(app)) &&
                               !lobby_picks_points(app) && i == app->cursor &&
                               client->room.owner != 0);
    }
}

/* Takes the rows that it uses from the top of `area`. */
static void draw_map(struct app *app, struct rect *area)
{
    const struct terrain *terrain = lobby_preview(app);

    struct rect rect = map_fit(
        (struct rect){area->x + 1, area->y, area->width - 2, area->height * 3 / 5}, terrain->size);
    rect.y = rect_take_top(area, rect.height).y;
    map_draw(&tui_of(app)->map, canvas_of(app), rect, terrain, terrain->size);
    crews_draw_points(app, terrain);
}

void lobby_draw(struct app *app, struct rect area)
{
    char next_step[64];
    lobby_next_step(app, next_step, sizeof next_step);
    char name[NAME_SIZE + 8];
    TEXT_FORMAT(name, "%s%s", app->client->room.has_password ? "[pw] " : "",
                app->client->room.name);
    widget_heading(canvas_of(app), rect_take_top(&area, 1), name, next_step);

    area = rect_centre(area, 150, area.height);
    struct rect left = rect_take_left(&area, MAX(RULES_COLUMNS, area.width * 3 / 10));
    draw_rules(
        app, rect_take_bottom(&left, lobby_picks_points(app) ? left.height / 3 : left.height / 2));
    draw_members(app, left);

    draw_map(app, &area);
    frame_draw_chat(app, area, "Chat");
}

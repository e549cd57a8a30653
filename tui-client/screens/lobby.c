#include "tui-client/screens/lobby.h"

#include "base/text.h"
#include "client/model/listing.h"
#include "client/screens/lobby.h"
#include "room/settings/room_settings.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/crews.h"

enum {
    RULES_COLUMNS = 38
};

static void draw_members(const struct painter *painter, struct rect box,
                         const struct roster *roster)
{
    const struct app *app = painter->app;
    const struct room_view *room = &app->client->room;
    char title[32];
    TEXT_FORMAT(title, roster->has_crews ? "Crews (%d here)" : "Players %d/%d", room->members_count,
                room->settings.size);
    struct rect inside = widget_box(painter->canvas, box, title, INK_PAPER);

    if (room->owner == 0 && !room->is_standing && inside.height > room->members_count) {
        canvas_label(painter->canvas, rect_take_bottom(&inside, 1), ALIGN_LEFT, plain(INK_DIM),
                     "Bots take the empty places.");
    }
    crews_draw_list(painter->canvas, inside, roster, app);
}

static void draw_rules(const struct painter *painter, struct rect box)
{
    const struct app *app = painter->app;
    const struct client *client = app->client;
    const struct setting *rows[MAX_RULES];
    int count = lobby_list_rules(app, rows);
    struct rect inside = widget_box(painter->canvas, box, "Rules", INK_PAPER);
    int first = widget_scroll(app->nav.cursor, count, inside.height);
    if (first + inside.height < count) {
        canvas_label(painter->canvas, rect_row(inside, inside.height), ALIGN_RIGHT, plain(INK_DIM),
                     " %d more below ", count - first - inside.height);
    }

    bool has_cursor = !lobby_picks_points(app) && client->room.owner != 0;
    for (int i = first; i < count && inside.height > 0; i++) {
        struct page_row row = page_row_of_setting(rows[i], &client->room.settings, client->rules);
        widget_form_row(painter->canvas, rect_take_top(&inside, 1), &row,
                        has_cursor && i == app->nav.cursor,
                        (struct click){has_cursor && i == app->nav.cursor ? "right" : NULL,
                                       CURSOR_ROW, i, lobby_focus_rules});
    }
}

/* Takes the rows that it uses from the top of `area`. */
static void draw_map(const struct painter *painter, struct rect *area, const struct roster *roster)
{
    const struct app *app = painter->app;
    const struct terrain *terrain = &app->lobby.preview.terrain;

    struct rect rect = map_fit(
        (struct rect){area->x + 1, area->y, area->width - 2, area->height * 3 / 5}, terrain->size);
    rect.y = rect_take_top(area, rect.height).y;
    map_draw(&painter->maps->field, painter->canvas, rect, terrain, terrain->size);
    crews_draw_points(painter->canvas, &painter->maps->field, roster, &app->lobby);
}

/* A narrow line gets the first sentence whole, and not the second one cut. */
static void draw_rule_help(struct canvas *canvas, struct rect line, const char *help)
{
    const char *stop = strstr(help, ". ");
    bool is_cut = stop != NULL && canvas_text_width(canvas, help) >= line.width;
    canvas_label(canvas, line, ALIGN_LEFT, plain(INK_GOLD), " %.*s",
                 is_cut ? (int)(stop - help) + 1 : (int)strlen(help), help);
}

void lobby_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    char next_step[64];
    lobby_next_step(app, next_step, sizeof next_step);
    char name[2 * NAME_SIZE + 16];
    TEXT_COPY(name, app->client->room.has_password ? "[pw] " : "");
    lobby_append_title(app, name, sizeof name);
    widget_heading(painter->canvas, rect_take_top(&area, 1), name, next_step);

    area = rect_centre(area, 150, area.height);
    draw_rule_help(painter->canvas, rect_take_bottom(&area, 1), lobby_rule_help(app));
    struct rect left = rect_take_left(&area, MAX(RULES_COLUMNS, area.width * 3 / 10));
    draw_rules(painter, rect_take_bottom(&left, lobby_picks_points(app) ? left.height / 3
                                                                        : left.height / 2));

    struct roster roster;
    roster_build(&roster, app->client, app->lobby.point);
    draw_members(painter, left, &roster);
    draw_map(painter, &area, &roster);
    painter_draw_chat(painter, area, "Chat");
}

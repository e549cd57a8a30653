/* Puts one frame together: the view, the bottom line, and whatever lies over them. */
#include <stdio.h>

#include "base/text.h"
#include "tui-client/app.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/widgets.h"

enum {
    NOTICE_SHOWN_MS = 6000,
    TROUBLE_AFTER_MS = 4000
};

static void draw_too_small(struct canvas *canvas)
{
    char text[96];
    struct rect area = canvas_bounds(canvas);
    snprintf(text, sizeof text, "Too small: Hulldown needs %d x %d, and this is %d x %d.",
             MIN_COLUMNS, MIN_ROWS, area.width, area.height);
    widget_paragraph(canvas, &area, plain(INK_BRIGHT), text);
}

void frame_draw_chat(struct app *app, struct rect box, const char *title)
{
    const struct client *client = app->client;
    struct rect inside = widget_box(app->canvas, box, title, INK_PAPER);
    chat_pane_draw(app->canvas, inside, &client->chat, 0,
                   MAX(client->chat.count - app->chat_scroll, 0), client->welcome.player_id,
                   INK_PAPER);
    panel_draw_link(app->canvas, rect_row(inside, -1), &client->connection.meter);
    if (app->chat_scroll > 0) {
        canvas_label(app->canvas, rect_row(inside, inside.height), ALIGN_RIGHT, plain(INK_GOLD),
                     " Page-Down: %d newer ", app->chat_scroll);
    }
}

static void draw_shortcuts(struct app *app, struct rect line)
{
    struct rect help = rect_take_right(&line, 6);
    if (app->view != &view_match) {
        widget_hint(app->canvas, &help, "?", "Help"); /* which a match has in its panel */
    }
    for (const struct shortcut *shortcut = app->view->shortcuts; shortcut->key != NULL;
         shortcut++) {
        if (shortcut->hint != NULL && (shortcut->applies == NULL || shortcut->applies(app))) {
            widget_hint(app->canvas, &line, shortcut->key, shortcut->hint);
        }
    }
}

static void draw_bottom_line(struct app *app, struct rect line)
{
    line = rect_inset(line, 1, 0);
    if (app->typing) {
        canvas_print(app->canvas, &line, strong(INK_ACCENT),
                     "%sSay: ", chat_pane_tag(app->chat_channel));
        text_field_draw(&app->chat_line, app->canvas, line);
    } else if (app->view->draw_bottom_line == NULL || !app->view->draw_bottom_line(app, line)) {
        draw_shortcuts(app, line);
    }
}

/* What the player most needs to know about the link or their last request, or NULL. */
static const char *alert_text(const struct app *app, char scratch[NOTICE_SIZE])
{
    const struct client *client = app->client;
    if (client == NULL || app->view == &view_connect) {
        return NULL;
    }
    if (client->stage != CLIENT_ONLINE) {
        return "The link to the shard is down. Dialling again...";
    }

    const struct prediction *prediction =
        app->view == &view_match ? &client->play->prediction : NULL;
    if (app->now_ms - client->connection.heard_ms > TROUBLE_AFTER_MS ||
        (prediction != NULL && prediction_has_begun(prediction) &&
         app->now_ms - prediction->snapshot_ms > HOLD_AFTER_MS)) {
        return "Link trouble: waiting for the shard...";
    }
    const struct member_entry *asker = client_seat_asker(client);
    if (asker != NULL) {
        text_format(scratch, NOTICE_SIZE,
                    "%s asks for your seat. Press Y to swap, or N to keep it.", asker->name);
        return scratch;
    }
    return client->notice.text[0] != '\0' && app->now_ms - client->notice.at_ms < NOTICE_SHOWN_MS
               ? client->notice.text
               : NULL;
}

static void draw_alert(struct app *app, struct rect area)
{
    char scratch[NOTICE_SIZE];
    const char *text = alert_text(app, scratch);
    if (text != NULL) {
        struct rect strip =
            rect_take_bottom(&area, widget_count_lines(app->canvas, text, area.width - 2));
        canvas_fill(app->canvas, strip, ' ', on_ground(INK_PAPER, INK_WAITING));
        strip = rect_inset(strip, 1, 0);
        widget_paragraph(app->canvas, &strip, plain(INK_PAPER), text);
    }
}

void frame_draw(struct app *app)
{
    struct canvas *canvas = app->canvas;
    struct rect area = canvas_bounds(canvas);
    canvas_clear(canvas);
    if (area.width < MIN_COLUMNS || area.height < MIN_ROWS) {
        draw_too_small(canvas);
        return;
    }

    struct rect bottom = rect_take_bottom(&area, 1);
    app->view->draw(app, area);
    draw_bottom_line(app, bottom);
    rect_take_bottom(&area, app->view == &view_match ? PANEL_ROWS : 0);
    draw_alert(app, area);
    if (app->dialog.kind != DIALOG_NONE) {
        dialog_draw(&app->dialog, canvas);
    }
    if (app->shows_help) {
        help_draw(app);
    }
}

/* Puts one frame together: the view, the bottom line, and whatever lies over them. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "client/screens/screens.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    DIALOG_COLUMNS = 58
};

const enum ink tone_inks[TONE_COUNT] = {[TONE_PLAIN] = INK_BRIGHT,
                                        [TONE_OWN] = INK_OWN,
                                        [TONE_GOOD] = INK_GOOD,
                                        [TONE_WAITING] = INK_WAITING,
                                        [TONE_BAD] = INK_BAD};

static void (*const painters[VIEW_COUNT])(struct app *app, struct rect area) = {
    [VIEW_MENU] = menu_draw,       [VIEW_CONNECT] = connect_draw,
    [VIEW_SHARD] = shard_draw,     [VIEW_LEADERBOARD] = leaderboard_draw,
    [VIEW_LOBBY] = lobby_draw,     [VIEW_MATCH] = match_draw,
    [VIEW_RESULTS] = results_draw, [VIEW_OPTIONS] = options_draw,
    [VIEW_KEYS] = keys_draw,       [VIEW_PRIVACY] = privacy_draw,
    [VIEW_WATCH] = watch_draw,     [VIEW_REPLAYS] = replays_draw,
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
    struct rect inside = widget_box(canvas_of(app), box, title, INK_PAPER);
    chat_pane_draw(canvas_of(app), inside, &client->chat, 0,
                   MAX(client->chat.count - app->chat_scroll, 0), client->welcome.player_id,
                   app->wall_s, INK_PAPER);
    panel_draw_link(canvas_of(app), rect_row(inside, -1), &client->connection.meter);
    if (app->chat_scroll > 0) {
        canvas_label(canvas_of(app), rect_row(inside, inside.height), ALIGN_RIGHT, plain(INK_GOLD),
                     " Page-Down: %d newer ", app->chat_scroll);
    }
}

static void draw_shortcuts(struct app *app, struct rect line)
{
    struct rect help = rect_take_right(&line, 6);
    if (app->view != &view_match) {
        widget_hint(canvas_of(app), &help, "?", "Help"); /* which a match has in its panel */
    }
    for (const struct shortcut *shortcut = app->view->shortcuts; shortcut->key != NULL;
         shortcut++) {
        if (shortcut->hint != NULL && (shortcut->applies == NULL || shortcut->applies(app))) {
            widget_hint(canvas_of(app), &line, shortcut->key, shortcut->hint);
        }
    }
}

static void draw_tip(struct canvas *canvas, struct rect line, char *tip)
{
    for (bool is_key = false; tip != NULL; is_key = !is_key) {
        canvas_text(canvas, &line, is_key ? strong(INK_BRIGHT) : plain(INK_GOLD),
                    strsep(&tip, TIP_KEY_MARK));
    }
}

static void draw_bottom_line(struct app *app, struct rect line)
{
    char tip[TIP_SIZE];
    line = rect_inset(line, 1, 0);
    if (app->typing) {
        canvas_print(canvas_of(app), &line, strong(INK_ACCENT),
                     "%sSay: ", chat_channel_tag(app->chat_channel));
        widget_field(&app->chat_line, canvas_of(app), line);
    } else if (app->view == &view_match && tips_compose(app, tip)) {
        draw_tip(canvas_of(app), line, tip);
    } else {
        draw_shortcuts(app, line);
    }
}

static void draw_alert(struct app *app, struct rect area)
{
    char scratch[NOTICE_SIZE];
    const char *text = app_alert(app, scratch);
    if (text != NULL) {
        struct rect strip =
            rect_take_bottom(&area, widget_count_lines(canvas_of(app), text, area.width - 2));
        canvas_fill(canvas_of(app), strip, ' ', on_ground(INK_PAPER, INK_WAITING));
        strip = rect_inset(strip, 1, 0);
        widget_paragraph(canvas_of(app), &strip, plain(INK_PAPER), text);
    }
}

static void draw_dialog(const struct dialog *dialog, struct canvas *canvas)
{
    int width = MIN(DIALOG_COLUMNS, canvas->width);
    int text_rows = widget_count_lines(canvas, dialog->text, width - 4);
    int body_rows = dialog->kind == DIALOG_PROMPT ? 1 : dialog->choice_count;
    int gap = text_rows > 0 && body_rows > 0;
    struct rect inside = widget_box(
        canvas, rect_centre(canvas_bounds(canvas), width, text_rows + gap + body_rows + 4),
        dialog->title, INK_PANEL);

    struct rect hints = rect_take_bottom(&inside, 1);
    widget_hint(canvas, &hints, "enter", dialog->kind == DIALOG_CHOICE ? "Choose" : "OK");
    if (dialog->kind != DIALOG_MESSAGE) {
        widget_hint(canvas, &hints, "esc", "Back");
    }
    widget_paragraph(canvas, &inside, plain(INK_TEXT), dialog->text);
    rect_take_top(&inside, gap);

    canvas->has_cursor = false;
    if (dialog->kind == DIALOG_PROMPT) {
        widget_field(&dialog->field, canvas, widget_row(canvas, rect_take_top(&inside, 1), true));
    }
    for (int i = widget_scroll(dialog->chosen, dialog->choice_count, inside.height);
         i < dialog->choice_count; i++) {
        struct rect line = widget_row(canvas, rect_take_top(&inside, 1), i == dialog->chosen);
        canvas_print(canvas, &line, plain(INK_DIM), "%c ", i < 9 ? '1' + i : ' ');
        canvas_text(canvas, &line, plain(INK_BRIGHT), dialog->choices[i].label);
    }
}

void frame_draw(struct app *app)
{
    struct tui *tui = tui_of(app);
    if (tui->rules_seen != app->rules_changes) {
        tui->rules_seen = app->rules_changes;
        map_free(&tui->map);
        map_free(&tui->minimap);
    }

    struct canvas *canvas = canvas_of(app);
    struct rect area = canvas_bounds(canvas);
    canvas_clear(canvas);
    if (area.width < MIN_COLUMNS || area.height < MIN_ROWS) {
        draw_too_small(canvas);
        return;
    }

    struct rect bottom = rect_take_bottom(&area, 1);
    painters[app->view->id](app, area);
    draw_bottom_line(app, bottom);
    rect_take_bottom(&area, app->view == &view_match ? PANEL_ROWS : 0);
    draw_alert(app, area);
    if (app->dialog.kind != DIALOG_NONE) {
        draw_dialog(&app->dialog, canvas);
    }
    if (app->shows_help) {
        help_draw(app);
    }
}

void frame_draw_setting(struct app *app, struct rect line, const struct setting *setting,
                        const void *values, bool chosen)
{
    char value[SETTING_TEXT_SIZE];
    common_format_setting(app, setting, values, value);

    bool has_arrows = chosen && setting->type != SETTING_TEXT;
    line = widget_row(canvas_of(app), line, chosen);
    canvas_print(canvas_of(app), &line, plain(INK_TEXT), "%s ", setting->help);
    canvas_label(canvas_of(app), line, ALIGN_RIGHT, plain(INK_ACCENT),
                 has_arrows ? "< %s >" : "%s  ", value);
}

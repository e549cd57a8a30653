#include "tui-client/game/frame.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "client/screens/alert.h"
#include "client/screens/tips.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/game/overlays.h"
#include "tui-client/screens/connect.h"
#include "tui-client/screens/help.h"
#include "tui-client/screens/lobby.h"
#include "tui-client/screens/match.h"
#include "tui-client/screens/menu.h"
#include "tui-client/screens/page.h"
#include "tui-client/screens/people.h"
#include "tui-client/screens/profile.h"
#include "tui-client/screens/results.h"
#include "tui-client/screens/shard.h"
#include "tui-client/screens/war.h"
#include "tui-client/screens/watch.h"

enum {
    DIALOG_COLUMNS = 58
};

/* A screen that is a page needs no row. */
static void (*const painters[SCREEN_COUNT])(const struct painter *painter, struct rect area) = {
    [SCREEN_MENU] = menu_draw,   [SCREEN_CONNECT] = connect_draw, [SCREEN_SHARD] = shard_draw,
    [SCREEN_LOBBY] = lobby_draw, [SCREEN_MATCH] = match_draw,     [SCREEN_RESULTS] = results_draw,
    [SCREEN_WATCH] = watch_draw, [SCREEN_PEOPLE] = people_draw,   [SCREEN_PROFILE] = profile_draw,
    [SCREEN_WAR] = war_draw,
};

static void draw_too_small(struct canvas *canvas)
{
    char text[96];
    struct rect area = canvas_bounds(canvas);
    snprintf(text, sizeof text, "Too small: Hulldown needs %d x %d, and this is %d x %d.",
             MIN_COLUMNS, MIN_ROWS, area.width, area.height);
    widget_paragraph(canvas, &area, plain(INK_BRIGHT), text);
}

static void draw_shortcuts(const struct painter *painter, struct rect line)
{
    const struct app *app = painter->app;
    struct rect help = rect_take_right(&line, strlen("? Help"));
    rect_take_right(&line, 1);
    if (!app_shows(app, SCREEN_MATCH)) {
        widget_hint(painter->canvas, &help, "?", "Help"); /* which a match has in its panel */
    }
    const struct shortcut *shortcut = NULL;
    while ((shortcut = screen_next_shortcut(app->nav.screen, shortcut)) != NULL) {
        if (shortcut->hint != NULL && shortcut_applies(shortcut, app)) {
            widget_hint(painter->canvas, &line, shortcut->key, shortcut->hint);
        }
    }
}

/* A narrow line gets the first sentences whole, and not the last one cut. */
static void shorten_tip(char *tip, int columns)
{
    char *end = NULL;
    for (char *at = tip; *at != '\0'; at++) {
        columns -= *at != TIP_KEY_MARK[0] ? 1 : 0;
        if (columns < 0 && end != NULL) {
            *end = '\0';
            return;
        }
        end = at[0] == '.' && at[1] == ' ' ? at + 1 : end;
    }
}

static void draw_tip(struct canvas *canvas, struct rect line, char *tip)
{
    shorten_tip(tip, line.width);
    for (bool is_key = false; tip != NULL; is_key = !is_key) {
        canvas_text(canvas, &line, is_key ? strong(INK_BRIGHT) : plain(INK_GOLD),
                    strsep(&tip, TIP_KEY_MARK));
    }
}

static void draw_bottom_line(const struct painter *painter, struct rect line)
{
    const struct app *app = painter->app;
    char tip[TIP_SIZE];
    line = rect_inset(line, 1, 0);
    if (app->chat.is_typing) {
        canvas_print(painter->canvas, &line, strong(INK_ACCENT),
                     "%sSay: ", chat_channel_tag(app_typed_channel(app)));
        widget_field(&app->chat.line, painter->canvas, line);
    } else if (app_shows(app, SCREEN_MATCH) && tips_compose(app, tip)) {
        draw_tip(painter->canvas, line, tip);
    } else {
        draw_shortcuts(painter, line);
    }
}

static void draw_alert(const struct painter *painter, struct rect area)
{
    char scratch[NOTICE_SIZE];
    const char *text = alert_text(painter->app, scratch);
    if (text != NULL) {
        struct rect strip =
            rect_take_bottom(&area, widget_count_lines(painter->canvas, text, area.width - 2));
        canvas_fill(painter->canvas, strip, ' ', on_ground(INK_PAPER, INK_WAITING));
        strip = rect_inset(strip, 1, 0);
        widget_paragraph(painter->canvas, &strip, plain(INK_PAPER), text);
    }
}

static void draw_dialog(const struct dialog *dialog, struct canvas *canvas)
{
    int width = MIN(DIALOG_COLUMNS, canvas->width);
    int text_rows = widget_count_lines(canvas, dialog->text, width - 4);
    int body_rows = dialog->kind == DIALOG_PROMPT ? 1 : dialog->choice_count;
    int gap = text_rows > 0 && body_rows > 0 ? 1 : 0;
    canvas_offer_click(canvas, canvas_bounds(canvas), (struct click){0});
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
        struct rect line = widget_choice(canvas, rect_take_top(&inside, 1), i == dialog->chosen,
                                         (struct click){"enter", CURSOR_CHOICE, i});
        canvas_print(canvas, &line, plain(INK_DIM), "%c ", i < 9 ? '1' + i : ' ');
        canvas_text(canvas, &line, plain(INK_BRIGHT), dialog->choices[i].label);
    }
}

/* A page makes room for a prompt. Other screens have pictures that would jump. */
static void draw_screen(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    if (app->nav.screen->id == app->nav.page) {
        rect_take_bottom(&area, overlays_count_prompt_rows(painter));
    }

    if (app->nav.screen->describe_page != NULL) {
        page_draw(painter, area);
    } else {
        painters[app->nav.screen->id](painter, area);
    }
}

/* In a match a prompt takes the place of the tips, and so stays off the map, where a click fires.
 */
static void draw_overlays(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    bool is_in_match = app_shows(app, SCREEN_MATCH);
    int lowest_alert_row = area.height - (is_in_match ? PANEL_ROWS : 0);
    if (is_in_match && !app->chat.is_typing) {
        area.height++;
    }

    overlays_draw_completions(painter, &area);
    overlays_draw_prompt(painter, &area);
    area.height = MIN(area.height, lowest_alert_row);
    overlays_draw_reply(painter, &area);
    draw_alert(painter, area);
}

void frame_draw(const struct painter *painter)
{
    const struct app *app = painter->app;
    struct canvas *canvas = painter->canvas;
    struct rect area = canvas_bounds(canvas);
    canvas_clear(canvas);
    if (area.width < MIN_COLUMNS || area.height < MIN_ROWS) {
        draw_too_small(canvas);
        return;
    }

    struct rect bottom = rect_take_bottom(&area, 1);
    draw_screen(painter, area);
    draw_bottom_line(painter, bottom);
    draw_overlays(painter, area);
    if (app->dialog.kind != DIALOG_NONE) {
        draw_dialog(&app->dialog, canvas);
    }
    if (app->nav.shows_help) {
        help_draw(painter);
    }
}

#include "gfx-client/window/frame.h"

#include "client/screens/alert.h"
#include "client/screens/help.h"
#include "client/screens/tips.h"
#include "gfx-client/draw/widgets.h"
#include "gfx-client/screens/lobby.h"
#include "gfx-client/screens/match.h"
#include "gfx-client/screens/page.h"
#include "gfx-client/screens/people.h"
#include "gfx-client/screens/profile.h"
#include "gfx-client/screens/results.h"
#include "gfx-client/screens/shard.h"
#include "gfx-client/screens/title.h"
#include "gfx-client/screens/war.h"
#include "gfx-client/window/overlays.h"

enum {
    BAR_HEIGHT = 48,
    ALERT_LIFT = 64, /* clear of a match's instruments */
    DIALOG_WIDTH = 820,
    CHOICE_NAME_WIDTH = 280,
    HELP_COLUMN_WIDTH = 660
};

/* A screen that is a page needs no row. */
static void (*const painters[SCREEN_COUNT])(struct gfx *gfx, struct box area) = {
    [SCREEN_MENU] = paint_menu,       [SCREEN_CONNECT] = paint_connect,
    [SCREEN_SHARD] = paint_shard,     [SCREEN_LOBBY] = paint_lobby,
    [SCREEN_MATCH] = paint_match,     [SCREEN_RESULTS] = paint_results,
    [SCREEN_WATCH] = paint_watch,     [SCREEN_PEOPLE] = paint_people,
    [SCREEN_PROFILE] = paint_profile, [SCREEN_WAR] = paint_war,
};

static const struct box whole_view = {0, 0, VIEW_WIDTH, VIEW_HEIGHT};

/* It cuts the text up. */
static void draw_tip(struct gfx *gfx, struct box line, char *text)
{
    for (bool is_key = false; text != NULL; is_key = !is_key) {
        widget_words(gfx, &line, FACE_TEXT, is_key ? COLOUR_BRIGHT : COLOUR_OWN,
                     strsep(&text, TIP_KEY_MARK));
    }
}

static void draw_right_button(struct gfx *gfx, struct box *line, const char *key, const char *words)
{
    struct box box = box_take_right(line, widget_button_width(gfx, key, words));
    widget_button(gfx, &box, key, words);
}

static const struct shortcut *next_button(const struct app *app, const struct shortcut *shortcut)
{
    do {
        shortcut = screen_next_shortcut(app->nav.screen, shortcut);
    } while (shortcut != NULL &&
             (shortcut->hint == NULL || shortcut->run == NULL || !shortcut_applies(shortcut, app)));
    return shortcut;
}

static bool is_way_out(const struct shortcut *shortcut)
{
    return strcmp(shortcut->key, "esc") == 0;
}

/* The way out has one place on every screen, where nothing can crowd it out. */
static void draw_bar(struct gfx *gfx, struct box line)
{
    const struct app *app = gfx->app;
    display_fill(&gfx->display, line, COLOUR_PANEL);
    line = box_inset(line, 12, 5);
    if (app->chat.is_typing) {
        widget_words(gfx, &line, FACE_BOLD, COLOUR_ACCENT,
                     chat_channel_tag(app_typed_channel(app)));
        widget_words(gfx, &line, FACE_BOLD, COLOUR_ACCENT, "Say:  ");
        widget_text_field(gfx, line, &app->chat.line);
        return;
    }

    draw_right_button(gfx, &line, "?", "Help");
    for (const struct shortcut *button = NULL; (button = next_button(app, button)) != NULL;) {
        if (is_way_out(button)) {
            draw_right_button(gfx, &line, button->key, button->hint);
        }
    }

    /* A tip takes the room that it needs from the last buttons. */
    char tip[TIP_SIZE];
    if (app_shows(app, SCREEN_MATCH) && tips_compose(app, tip)) {
        draw_tip(gfx, box_take_right(&line, type_width(&gfx->type, FACE_TEXT, tip) + GAP), tip);
    }
    for (const struct shortcut *button = NULL; (button = next_button(app, button)) != NULL;) {
        if (!is_way_out(button)) {
            widget_button(gfx, &line, button->key, button->hint);
        }
    }
}

static void draw_alert(struct gfx *gfx, struct box area)
{
    char scratch[NOTICE_SIZE];
    const char *text = alert_text(gfx->app, scratch);
    if (text == NULL) {
        return;
    }

    bool asks = client_seat_asker(gfx->app->client) != NULL;
    float width = MIN(type_width(&gfx->type, FACE_TEXT, text) + 4, 1000);
    float height = widget_wrapped_height(gfx, FACE_TEXT, text, width) + 20;
    struct box box =
        box_centre(box_take_bottom(&area, height), width + 2 * GAP + (asks ? 220.0F : 0), height);
    display_round(&gfx->display, box, 10, COLOUR_WAITING);
    box = box_inset(box, GAP, 10);
    if (asks) {
        struct box buttons = box_inset(box_take_right(&box, 220), 8, -3);
        widget_button(gfx, &buttons, "y", "Swap");
        widget_button(gfx, &buttons, "n", "Keep");
    }
    widget_wrapped(gfx, &box, FACE_TEXT, COLOUR_PAPER, text);
}

/* Nothing under it can be clicked. */
static struct box open_overlay(struct gfx *gfx, float width, float height, const char *title)
{
    gfx->hotspot_count = 0;
    display_fill(&gfx->display, whole_view, colour_fade(0, 0.45F));
    return widget_panel(gfx, box_centre(whole_view, width, height), title);
}

/* Where a terminal lines details up with spaces, they get a column. */
static void draw_choice(struct gfx *gfx, struct box line, const char *label)
{
    const char *gap = strstr(label, "  ");
    if (gap == NULL) {
        widget_words(gfx, &line, FACE_TEXT, COLOUR_BRIGHT, label);
        return;
    }

    widget_label(gfx, box_take_left(&line, CHOICE_NAME_WIDTH), ALIGN_LEFT, FACE_TEXT, COLOUR_BRIGHT,
                 "%.*s", (int)(gap - label), label);
    widget_words(gfx, &line, FACE_TEXT, COLOUR_TEXT, gap + strspn(gap, " "));
}

static void draw_dialog(struct gfx *gfx, const struct dialog *dialog)
{
    int rows = dialog->kind == DIALOG_PROMPT ? 1 : dialog->choice_count;
    float height = widget_wrapped_height(gfx, FACE_TEXT, dialog->text, DIALOG_WIDTH - 3 * GAP) +
                   (float)(rows + 4) * ROW_HEIGHT;
    struct box inside = open_overlay(gfx, DIALOG_WIDTH, height, dialog->title);

    struct box buttons = box_take_bottom(&inside, BAR_HEIGHT);
    widget_button(gfx, &buttons, "enter", dialog->kind == DIALOG_CHOICE ? "Choose" : "OK");
    if (dialog->kind != DIALOG_MESSAGE) {
        widget_button(gfx, &buttons, "esc", "Back");
    }
    widget_wrapped(gfx, &inside, FACE_TEXT, COLOUR_TEXT, dialog->text);
    box_take_top(&inside, 12);
    if (dialog->kind == DIALOG_PROMPT) {
        widget_text_field(gfx, box_take_top(&inside, ROW_HEIGHT), &dialog->field);
    }

    for (int i = widget_first_row(dialog->chosen, dialog->choice_count, inside);
         i < dialog->choice_count; i++) {
        struct box line = widget_choice(
            gfx, (struct hotspot){box_take_top(&inside, ROW_HEIGHT), {"enter", CURSOR_CHOICE, i}},
            i == dialog->chosen);
        widget_label(gfx, box_take_left(&line, 34), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM, "%c",
                     i < 9 ? '1' + i : ' ');
        draw_choice(gfx, line, dialog->choices[i].label);
    }
}

static void close_help(struct app *app, float across)
{
    (void)across;
    app->nav.shows_help = false;
}

/* Its rows can be clicked, which is how a mouse reaches what the bar has no room for. */
static void draw_help(struct gfx *gfx)
{
    struct help help = {0};
    help_gather(gfx->app, &help);
    int columns = help.count > 14 ? 2 : 1;
    int rows = (help.count + columns - 1) / columns;
    int legend_rows = app_shows(gfx->app, SCREEN_MATCH) && columns > 1 ? 1 : 0;
    struct box inside =
        open_overlay(gfx, (float)columns * HELP_COLUMN_WIDTH + 3 * GAP,
                     (float)(rows + legend_rows + 2) * ROW_HEIGHT, "Keys (any key closes this)");
    widget_hotspot(gfx, (struct hotspot){whole_view, {.prepare = close_help}});
    if (legend_rows > 0) {
        type_draw(&gfx->type, box_inset(box_take_bottom(&inside, ROW_HEIGHT), 12, 0), ALIGN_LEFT,
                  FACE_SMALL, COLOUR_DIM,
                  "On the map a click fires, and a right click steers there. "
                  "For a commander they mark an enemy and set the waypoint.");
    }

    struct box column = {0};
    for (int i = 0; i < help.count; i++) {
        column = i % rows == 0 ? box_take_left(&inside, HELP_COLUMN_WIDTH) : column;
        struct box line = widget_choice(gfx,
                                        (struct hotspot){box_take_top(&column, ROW_HEIGHT),
                                                         {help.keys[i], .prepare = close_help}},
                                        false);
        type_draw(&gfx->type, box_take_left(&line, 150), ALIGN_LEFT, FACE_TEXT, COLOUR_ACCENT,
                  help.labels[i]);
        widget_words(gfx, &line, FACE_TEXT, COLOUR_TEXT, help.words[i]);
    }
}

/* A page makes room for a prompt. Other screens have pictures that would jump. */
static void draw_screen(struct gfx *gfx, struct box area)
{
    const struct app *app = gfx->app;
    if (app->nav.screen->id == app->nav.page) {
        box_take_bottom(&area, overlays_prompt_height(gfx));
    }

    if (app->nav.screen->describe_page != NULL) {
        paint_page(gfx, area);
    } else {
        painters[app->nav.screen->id](gfx, area);
    }
}

/* In a match a prompt takes the place of the bar, and so stays off the map, where a click fires. */
static void draw_overlays(struct gfx *gfx, struct box area)
{
    float alert_foot = area.height - ALERT_LIFT;
    if (app_shows(gfx->app, SCREEN_MATCH) && !gfx->app->chat.is_typing) {
        area.height += BAR_HEIGHT;
    }

    overlays_draw_completions(gfx, &area);
    overlays_draw_prompt(gfx, &area);
    area.height = MIN(area.height, alert_foot);
    if (app_shows(gfx->app, SCREEN_MATCH) || app_shows(gfx->app, SCREEN_WATCH)) {
        area.width -= MATCH_SIDE_WIDTH; /* which has the chat */
    }
    overlays_draw_reply(gfx, &area);
    draw_alert(gfx, area);
}

void frame_paint(struct gfx *gfx)
{
    const struct app *app = gfx->app;
    if (gfx->rules_seen != app->rules_changes) {
        gfx->rules_seen = app->rules_changes;
        ground_free(&gfx->ground);
        ground_free(&gfx->small_ground);
        for (int i = 0; i < MAX_PRESETS; i++) {
            sprite_free(&gfx->sprites[i]);
        }
    }
    gfx->hotspot_count = 0;
    display_begin(&gfx->display);
    type_follow_scale(&gfx->type);

    struct box area = whole_view;
    struct box bar = box_take_bottom(&area, BAR_HEIGHT);
    draw_screen(gfx, area);
    draw_bar(gfx, bar);
    draw_overlays(gfx, area);
    if (app->dialog.kind != DIALOG_NONE) {
        draw_dialog(gfx, &app->dialog);
    }
    if (app->nav.shows_help) {
        draw_help(gfx);
    }
}

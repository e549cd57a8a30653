/* Draws the pages that open over a place. */
#include "client/privacy.h"
#include "gfx-client/draw/widgets.h"

enum {
    TABLE_WIDTH = 1100,
    LIST_WIDTH = 720,
    TOPIC_WIDTH = 200
};

void paint_leaderboard(struct gfx *gfx, struct box area)
{
    static const char *const headings[] = {"Wins", "Frags", "Deaths", "Rounds", NULL};
    const struct client *client = gfx->app.client;
    const struct leaderboard *board = &client->answers.leaderboard;
    widget_top(gfx, &area, "Leaderboard", client->welcome.shard.name);

    struct box list = widget_panel(gfx, box_centre(area, TABLE_WIDTH, area.height), "");
    type_draw(&gfx->type, box_take_bottom(&list, ROW_HEIGHT), ALIGN_CENTRE, FACE_SMALL, COLOUR_DIM,
              "Ratings move only in rounds between people.");
    struct box line = box_inset(box_take_top(&list, ROW_HEIGHT), 12, 0);
    widget_columns(gfx, &line, headings, NULL, COLOUR_ACCENT);
    type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_BOLD, COLOUR_ACCENT, "Rating");
    type_draw(&gfx->type, line, ALIGN_LEFT, FACE_BOLD, COLOUR_ACCENT,
              client->answers.has_leaderboard ? "Player" : "Asking the shard...");

    for (int i = widget_first_row(gfx->app.cursor, board->rows_count, list); i < board->rows_count;
         i++) {
        const struct player_record *row = &board->rows[i];
        colour paint =
            strcmp(row->name, client->welcome.record.name) == 0 ? COLOUR_OWN : COLOUR_TEXT;
        line = widget_list_row(gfx, &list, i, NULL);
        widget_columns(gfx, &line, headings,
                       (int64_t[]){row->wins, row->frags, row->deaths, row->rounds}, paint);
        widget_label(gfx, box_take_right(&line, 90), ALIGN_RIGHT, FACE_TEXT, paint, "%.1f",
                     (double)row->rating_hundredths / 100);
        widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, paint, "%d.  %s", i + 1, row->name);
    }
}

void paint_replays(struct gfx *gfx, struct box area)
{
    static const char *const headings[] = {"Rounds", "Wins", "Frags", "Deaths", NULL};
    const struct client *client = gfx->app.client;
    const struct replay_list *replays = &client->answers.replays;
    widget_top(gfx, &area, "Your replays", client->welcome.shard.name);

    struct box list = widget_panel(gfx, box_centre(area, TABLE_WIDTH, area.height), "");
    if (replays->rows_count == 0) {
        type_draw(&gfx->type, list, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM,
                  client->answers.has_replays ? "A match appears here once it has ended."
                                              : "Asking the shard...");
        return;
    }
    if (client->answers.replay_fetch.state != REPLAY_FETCH_NONE) {
        widget_meter(gfx, box_take_bottom(&list, GAP),
                     (double)client->answers.replay_fetch.next.offset /
                         MAX(client->answers.replay_fetch.size, 1),
                     COLOUR_ACCENT);
    }

    struct box line = box_inset(box_take_top(&list, ROW_HEIGHT), 12, 0);
    widget_columns(gfx, &line, headings, NULL, COLOUR_ACCENT);
    widget_words(gfx, &line, FACE_BOLD, COLOUR_ACCENT, "Began (UTC)");
    for (int i = widget_first_row(gfx->app.cursor, replays->rows_count, list);
         i < replays->rows_count; i++) {
        const struct replay_listing *row = &replays->rows[i];
        char began[CLOCK_TEXT_SIZE];
        clock_format(row->started_s, began);
        line = widget_list_row(gfx, &list, i, "enter");
        widget_columns(gfx, &line, headings,
                       (int64_t[]){row->rounds, row->wins, row->frags, row->deaths}, COLOUR_TEXT);
        widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT, "%.10s %.5s     %s %s", began,
                     began + 11, row->theatre, row->mode);
    }
}

void paint_options(struct gfx *gfx, struct box area)
{
    struct app *app = &gfx->app;
    int count = options_screen_count_rows(app);
    widget_top(gfx, &area, "Options", "");

    struct box list =
        widget_panel(gfx, box_centre(area, LIST_WIDTH, (float)(count + 2) * ROW_HEIGHT), "");
    for (int i = 0; i < count; i++) {
        widget_setting(gfx,
                       (struct hotspot){box_take_top(&list, ROW_HEIGHT), "enter", &app->cursor, i},
                       options_screen_row(app, i), &app->options, i == app->cursor);
    }
    type_draw(&gfx->type, widget_list_row(gfx, &list, count, "enter"), ALIGN_LEFT, FACE_TEXT,
              COLOUR_TEXT, "Keys...");
}

void paint_keys(struct gfx *gfx, struct box area)
{
    const struct app *app = &gfx->app;
    widget_top(gfx, &area, "Keys", "A key that is taken swaps places");

    struct box list =
        widget_panel(gfx, box_centre(area, LIST_WIDTH, (ACTION_COUNT + 1) * ROW_HEIGHT), "");
    for (int i = widget_first_row(app->cursor, ACTION_COUNT, list); i < ACTION_COUNT; i++) {
        char label[KEY_NAME_SIZE];
        bool waits = app->binds_key && i == app->cursor;
        struct box line = widget_list_row(gfx, &list, i, app->binds_key ? NULL : "enter");
        widget_words(gfx, &line, FACE_TEXT, COLOUR_TEXT, actions[i].help);
        type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_BOLD, waits ? COLOUR_OWN : COLOUR_ACCENT,
                  waits ? "Press a key" : key_label(label, sizeof label, app->options.keys[i]));
    }
}

static void draw_topic(struct gfx *gfx, struct box *area, const char *title, const char *text)
{
    struct box place = box_take_top(
        area, widget_wrapped_height(gfx, FACE_TEXT, text, area->width - TOPIC_WIDTH) + GAP);
    struct box left = box_take_left(&place, TOPIC_WIDTH);
    widget_wrapped(gfx, &left, FACE_BOLD, COLOUR_ACCENT, title);
    widget_wrapped(gfx, &place, FACE_TEXT, COLOUR_TEXT, text);
}

void paint_privacy(struct gfx *gfx, struct box area)
{
    const struct welcome *welcome = &gfx->app.client->welcome;
    const char *contact = welcome->shard.operator_contact;
    widget_top(gfx, &area, "Your data", welcome->shard.name);

    struct box inside =
        box_inset(widget_panel(gfx, box_centre(area, TABLE_WIDTH, area.height), ""), GAP, GAP);
    for (const struct privacy_topic *topic = privacy_topics; topic->title != NULL; topic++) {
        draw_topic(gfx, &inside, topic->title, topic->text);
    }
    draw_topic(gfx, &inside, "Contact",
               contact[0] != '\0' ? contact : "The operator has given none.");
}

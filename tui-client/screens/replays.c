/* The player's recent matches, each to be played again. */
#include "base/clock.h"
#include "tui-client/app.h"
#include "tui-client/draw/widgets.h"

enum {
    TABLE_COLUMNS = 76,
    NUMBERS_COLUMNS = 28
};

static void draw(struct app *app, struct rect area)
{
    struct canvas *canvas = app->canvas;
    const struct client *client = app->client;
    const struct replay_list *list = &client->replays;
    widget_heading(canvas, rect_take_top(&area, 1), "Your replays", client->welcome.shard.name);

    struct rect inside =
        widget_box(canvas, rect_centre(area, TABLE_COLUMNS, area.height), "", INK_PAPER);
    if (list->rows_count == 0) {
        canvas_label(canvas, rect_centre(inside, inside.width, 1), ALIGN_CENTRE, plain(INK_DIM),
                     client->has_replays ? "A match appears here once it has ended."
                                         : "Asking the shard...");
        return;
    }

    struct rect bottom = rect_take_bottom(&inside, 1);
    if (client->replay_fetch.state != REPLAY_FETCH_NONE) {
        widget_bar(canvas, bottom,
                   (double)client->replay_fetch.next.offset / MAX(client->replay_fetch.size, 1),
                   INK_ACCENT);
    }

    struct rect heading = rect_take_top(&inside, 1);
    canvas_label(canvas, rect_take_right(&heading, NUMBERS_COLUMNS), ALIGN_LEFT, strong(INK_ACCENT),
                 "%7s%7s%7s%7s", "Rounds", "Wins", "Frags", "Deaths");
    canvas_text(canvas, &heading, strong(INK_ACCENT), "  Began (UTC)       Game");
    for (int i = widget_scroll(app->cursor, list->rows_count, inside.height); i < list->rows_count;
         i++) {
        const struct replay_listing *row = &list->rows[i];
        char began[CLOCK_TEXT_SIZE];
        clock_format(row->started_s, began);

        struct rect line = widget_row(canvas, rect_take_top(&inside, 1), i == app->cursor);
        canvas_label(canvas, rect_take_right(&line, NUMBERS_COLUMNS), ALIGN_LEFT, plain(INK_TEXT),
                     "%7d%7d%7d%7d", row->rounds, row->wins, row->frags, row->deaths);
        canvas_print(canvas, &line, plain(INK_TEXT), "%.10s %.5s  %s %s", began, began + 11,
                     row->theatre, row->mode);
    }
}

void replays_follow(struct app *app)
{
    struct replay_fetch *fetch = &app->client->replay_fetch;
    if (fetch->state != REPLAY_FETCH_WHOLE) {
        return;
    }

    struct error error;
    app_show_replay(app, replay_open(&fetch->bytes, &error));
    replay_fetch_clear(fetch);
    if (app->playback == NULL) {
        dialog_message(&app->dialog, "Can't play that replay", error.text);
    }
}

static bool take_key(struct app *app, const struct key *key)
{
    return shared_move_cursor(app, key, app->client->replays.rows_count);
}

static void play(struct app *app)
{
    struct client *client = app->client;
    if (app->cursor < client->replays.rows_count) {
        replay_fetch_begin(&client->replay_fetch, &client->replays.rows[app->cursor].id);
    }
}

static void close_list(struct app *app)
{
    replay_fetch_clear(&app->client->replay_fetch);
    shared_close_page(app);
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose a match"},
    {"enter", "Play", "Play it", play},
    {"esc", "Back", "Back", close_list},
    {NULL},
};

const struct view view_replays = {draw, shortcuts, take_key};

/* Draws the player's recent matches. */
#include "base/clock.h"
#include "client/screens/screens.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    TABLE_COLUMNS = 76,
    NUMBERS_COLUMNS = 28
};

void replays_draw(struct app *app, struct rect area)
{
    struct canvas *canvas = canvas_of(app);
    const struct client *client = app->client;
    const struct replay_list *list = &client->answers.replays;
    widget_heading(canvas, rect_take_top(&area, 1), "Your replays", client->welcome.shard.name);

    struct rect inside =
        widget_box(canvas, rect_centre(area, TABLE_COLUMNS, area.height), "", INK_PAPER);
    if (list->rows_count == 0) {
        canvas_label(canvas, rect_centre(inside, inside.width, 1), ALIGN_CENTRE, plain(INK_DIM),
                     client->answers.has_replays ? "A match appears here once it has ended."
                                                 : "Asking the shard...");
        return;
    }

    struct rect bottom = rect_take_bottom(&inside, 1);
    if (client->answers.replay_fetch.state != REPLAY_FETCH_NONE) {
        widget_bar(canvas, bottom,
                   (double)client->answers.replay_fetch.next.offset /
                       MAX(client->answers.replay_fetch.size, 1),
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

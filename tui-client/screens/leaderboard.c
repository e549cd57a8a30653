/* Draws the shard's best players. */
#include "client/screens/screens.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    TABLE_COLUMNS = 76,
    NUMBERS_COLUMNS = 36
};

void leaderboard_draw(struct app *app, struct rect area)
{
    struct canvas *canvas = canvas_of(app);
    const struct client *client = app->client;
    const struct leaderboard *board = &client->answers.leaderboard;
    widget_heading(canvas, rect_take_top(&area, 1), "Leaderboard", client->welcome.shard.name);

    struct rect inside =
        widget_box(canvas, rect_centre(area, TABLE_COLUMNS, area.height), "", INK_PAPER);
    canvas_label(canvas, rect_take_bottom(&inside, 1), ALIGN_CENTRE, plain(INK_DIM),
                 "Ratings move only in rounds between people.");
    struct rect heading = rect_take_top(&inside, 1);
    canvas_label(canvas, rect_take_right(&heading, NUMBERS_COLUMNS), ALIGN_LEFT, strong(INK_ACCENT),
                 "%8s%7s%7s%7s%7s", "Rating", "Wins", "Frags", "Deaths", "Rounds");
    canvas_text(canvas, &heading, strong(INK_ACCENT),
                client->answers.has_leaderboard ? "   # Player" : "Asking the shard...");

    for (int i = widget_scroll(app->cursor, board->rows_count, inside.height);
         i < board->rows_count; i++) {
        const struct player_record *row = &board->rows[i];
        struct style style =
            strcmp(row->name, client->welcome.record.name) == 0 ? strong(INK_OWN) : plain(INK_TEXT);
        struct rect line = widget_row(canvas, rect_take_top(&inside, 1), i == app->cursor);
        canvas_label(canvas, rect_take_right(&line, NUMBERS_COLUMNS), ALIGN_LEFT, style,
                     "%8.1f%7lld%7lld%7lld%7lld", (double)row->rating_hundredths / 100,
                     (long long)row->wins, (long long)row->frags, (long long)row->deaths,
                     (long long)row->rounds);
        canvas_print(canvas, &line, style, "%2d %s", i + 1, row->name);
    }
}

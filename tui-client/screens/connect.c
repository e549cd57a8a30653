/* Draws the wait for a shard, or its refusal. */
#include "base/text.h"
#include "client/screens/screens.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    BOX_COLUMNS = 64
};

void connect_draw(struct app *app, struct rect area)
{
    struct caption caption;
    connect_describe(app, &caption);
    const char *text = caption.text;

    int rows = widget_count_lines(canvas_of(app), text, MIN(BOX_COLUMNS, area.width) - 4) + 4;
    area = rect_centre(area, area.width, TITLE_ROWS + rows + 1);
    struct rect box = rect_centre(rect_take_bottom(&area, rows + 1), BOX_COLUMNS, rows);
    title_draw(canvas_of(app), area, 0);

    struct rect inside =
        rect_inset(widget_box(canvas_of(app), box, caption.title, INK_PAPER), 0, 1);
    widget_paragraph(canvas_of(app), &inside, plain(INK_BRIGHT), text);
    if (!connect_has_failed(app) && app->client->fetch.download != NULL) {
        widget_bar(canvas_of(app), (struct rect){inside.x, inside.y, inside.width, 1},
                   download_progress(app->client->fetch.download), INK_ACCENT);
    }
}

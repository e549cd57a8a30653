#include "tui-client/screens/connect.h"

#include "base/text.h"
#include "client/screens/connect.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"

enum {
    BOX_COLUMNS = 64
};

void connect_draw(const struct painter *painter, struct rect area)
{
    struct caption caption;
    connect_describe(painter->app, &caption);
    const char *text = caption.text;

    int rows = widget_count_lines(painter->canvas, text, MIN(BOX_COLUMNS, area.width) - 4) + 4;
    area = rect_centre(area, area.width, TITLE_ROWS + rows + 1);
    struct rect box = rect_centre(rect_take_bottom(&area, rows + 1), BOX_COLUMNS, rows);
    title_draw(painter->canvas, area, 0);

    struct rect inside =
        rect_inset(widget_box(painter->canvas, box, caption.title, INK_PAPER), 0, 1);
    widget_paragraph(painter->canvas, &inside, plain(INK_BRIGHT), text);
    if (caption.has_progress) {
        widget_bar(painter->canvas, (struct rect){inside.x, inside.y, inside.width, 1},
                   caption.progress, INK_ACCENT);
    }
}

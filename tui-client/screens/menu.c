#include "tui-client/screens/menu.h"

#include "client/screens/menu.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"

enum {

    MENU_COLUMNS = 52,
    LABEL_COLUMNS = 24
};

void menu_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct menu_item items[MAX_MENU_ITEMS];
    int count = menu_list_items(app, items);
    area = rect_centre(area, area.width, TITLE_ROWS + count + 2);
    struct rect list = rect_centre(rect_take_bottom(&area, count + 2), MENU_COLUMNS, count);
    title_draw(painter->canvas, area, app->options.waves ? app->now_ms : 0);

    for (int i = 0; i < count; i++) {
        struct rect line = widget_choice(painter->canvas, rect_row(list, i), i == app->nav.cursor,
                                         (struct click){"enter", CURSOR_ROW, i});
        canvas_label(painter->canvas, rect_take_left(&line, LABEL_COLUMNS), ALIGN_LEFT,
                     plain(INK_BRIGHT), "%s", items[i].label);
        canvas_text(painter->canvas, &line, plain(INK_ACCENT), items[i].detail);
    }
}

/* Draws the main menu. */
#include "client/screens/screens.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {

    MENU_COLUMNS = 52,
    LABEL_COLUMNS = 24
};

void menu_draw(struct app *app, struct rect area)
{
    struct menu_item items[MAX_MENU_ITEMS];
    int count = menu_list_items(app, items);
    area = rect_centre(area, area.width, TITLE_ROWS + count + 2);
    struct rect list = rect_centre(rect_take_bottom(&area, count + 2), MENU_COLUMNS, count);
    title_draw(canvas_of(app), area, app->options.waves ? app->now_ms : 0);

    for (int i = 0; i < count; i++) {
        struct rect line = widget_row(canvas_of(app), rect_row(list, i), i == app->cursor);
        canvas_label(canvas_of(app), rect_take_left(&line, LABEL_COLUMNS), ALIGN_LEFT,
                     plain(INK_BRIGHT), "%s", items[i].label);
        canvas_text(canvas_of(app), &line, plain(INK_ACCENT), items[i].detail);
    }
}

/* Draws the key bindings. */
#include "client/screens/screens.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    BOX_COLUMNS = 56
};

void keys_draw(struct app *app, struct rect area)
{
    struct canvas *canvas = canvas_of(app);
    widget_heading(canvas, rect_take_top(&area, 1), "Keys", "A key that is taken swaps places");
    struct rect inside =
        widget_box(canvas, rect_centre(area, BOX_COLUMNS, ACTION_COUNT + 2), "", INK_PAPER);

    for (int i = widget_scroll(app->cursor, ACTION_COUNT, inside.height); i < ACTION_COUNT; i++) {
        char label[KEY_NAME_SIZE];
        bool waits = app->binds_key && i == app->cursor;
        struct rect line = widget_row(canvas, rect_take_top(&inside, 1), i == app->cursor);
        canvas_text(canvas, &line, plain(INK_TEXT), actions[i].help);
        canvas_label(canvas, line, ALIGN_RIGHT, strong(waits ? INK_OWN : INK_ACCENT), "%s ",
                     waits ? "Press a key" : key_label(label, sizeof label, app->options.keys[i]));
    }
}

/* Draws the player's options. */
#include "client/screens/screens.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    BOX_COLUMNS = 56
};

void options_draw(struct app *app, struct rect area)
{
    widget_heading(canvas_of(app), rect_take_top(&area, 1), "Options", "");
    struct rect inside = widget_box(
        canvas_of(app), rect_centre(area, BOX_COLUMNS, options_screen_count_rows(app) + 3), "",
        INK_PAPER);
    for (int i = 0; i < options_screen_count_rows(app); i++) {
        frame_draw_setting(app, rect_take_top(&inside, 1), options_screen_row(app, i),
                           &app->options, i == app->cursor);
    }

    struct rect line = widget_row(canvas_of(app), rect_take_top(&inside, 1),
                                  app->cursor >= options_screen_count_rows(app));
    canvas_text(canvas_of(app), &line, plain(INK_TEXT), "Keys...");
}

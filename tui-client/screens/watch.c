#include "tui-client/screens/watch.h"

#include "base/text.h"
#include "client/screens/watch.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/match.h"

static void draw_progress(struct canvas *canvas, struct rect line, const struct watch_bar *bar)
{
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%d:%02d/%d:%02d  ", bar->position_s / 60,
                 bar->position_s % 60, bar->length_s / 60, bar->length_s % 60);

    struct rect right = rect_take_right(&line, 10);
    if (bar->status[0] != '\0') {
        canvas_label(canvas, right, ALIGN_RIGHT, plain(INK_GOLD), "%s", bar->status);
    } else {
        canvas_label(canvas, right, ALIGN_RIGHT, plain(INK_ACCENT), "x%g", bar->speed);
    }
    widget_bar(canvas, line, bar->progress, INK_ACCENT);
}

void watch_draw(const struct painter *painter, struct rect area)
{
    struct canvas *canvas = painter->canvas;
    struct rect line = rect_inset(rect_take_bottom(&area, 1), 1, 0);
    match_draw(painter, area);
    if (!painter->app->match.has_picture) {
        return;
    }

    struct watch_bar bar;
    watch_describe(painter->app, &bar);
    canvas_label(canvas, rect_take_left(&line, 24), ALIGN_LEFT, strong(INK_OWN), "%s",
                 bar.followed);
    if (bar.is_replay) {
        draw_progress(canvas, line, &bar);
    } else {
        canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_DIM), "%s", bar.status);
    }
}

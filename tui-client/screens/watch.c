#include "tui-client/screens/watch.h"

#include "base/text.h"
#include "client/screens/watch.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/match.h"

enum {
    NAME_COLUMNS = 18,
    TIME_COLUMNS = 12,
    SPEED_COLUMNS = 10,
    LEGEND_COLUMNS = 16,
    JUMP_COLUMNS = 20,
    MOST_TIMELINE_COLUMNS = 512
};

static void draw_mark(struct canvas *canvas, struct rect cell, enum replay_mark_kind kind)
{
    if (kind == REPLAY_MARK_ROUND) {
        canvas_put(canvas, cell.x, cell.y, GLYPH(canvas, U'┃', '|'), strong(INK_BRIGHT));
    } else {
        canvas_put(canvas, cell.x, cell.y, GLYPH(canvas, U'×', 'x'), strong(INK_BAD));
    }
}

static void draw_timeline(const struct painter *painter, struct rect line)
{
    struct canvas *canvas = painter->canvas;
    enum replay_mark_kind slots[MOST_TIMELINE_COLUMNS];
    line = rect_centre(line, MIN(line.width, MOST_TIMELINE_COLUMNS), 1);
    int count = line.width;
    int played = watch_describe_timeline(painter->app, slots, count);
    canvas_offer_click(canvas, line, (struct click){.prepare = watch_click_timeline});

    for (int i = 0; i < count; i++) {
        struct rect cell = rect_take_left(&line, 1);
        if (i == played) {
            canvas_fill(canvas, cell, GLYPH(canvas, U'█', '#'), plain(INK_OWN));
        } else if (slots[i] != REPLAY_MARK_NONE) {
            draw_mark(canvas, cell, slots[i]);
        } else if (i < played) {
            canvas_fill(canvas, cell, GLYPH(canvas, U'━', '='), plain(INK_ACCENT));
        } else {
            canvas_fill(canvas, cell, GLYPH(canvas, U'─', '-'), plain(INK_FRAME));
        }
    }
}

static void draw_legend(struct canvas *canvas, struct rect line)
{
    draw_mark(canvas, rect_take_left(&line, 1), REPLAY_MARK_KILL);
    canvas_text(canvas, &line, plain(INK_DIM), " kill  ");
    draw_mark(canvas, rect_take_left(&line, 1), REPLAY_MARK_ROUND);
    canvas_text(canvas, &line, plain(INK_DIM), " round");
}

static void draw_controls(struct canvas *canvas, struct rect line, const struct watch_bar *bar)
{
    struct rect right = rect_take_right(&line, SPEED_COLUMNS);
    if (bar->status[0] != '\0') {
        canvas_label(canvas, right, ALIGN_RIGHT, plain(INK_GOLD), "%s", bar->status);
    } else {
        canvas_label(canvas, right, ALIGN_RIGHT, plain(INK_ACCENT), "x%g", bar->speed);
    }

    char time[32];
    TEXT_FORMAT(time, "%d:%02d/%d:%02d", bar->position_s / 60, bar->position_s % 60,
                bar->length_s / 60, bar->length_s % 60);
    canvas_label(canvas, rect_take_right(&line, MAX(TIME_COLUMNS, (int)strlen(time))), ALIGN_RIGHT,
                 strong(INK_BRIGHT), "%s", time);

    bool has_legend = line.width >= JUMP_COLUMNS + LEGEND_COLUMNS;
    widget_hint(canvas, &line, WATCH_PREVIOUS_MARK_KEY, "Previous");
    widget_hint(canvas, &line, WATCH_NEXT_MARK_KEY, "Next");
    if (has_legend) {
        draw_legend(canvas, line);
    }
}

void watch_draw(const struct painter *painter, struct rect area)
{
    struct canvas *canvas = painter->canvas;
    bool is_replay = painter->app->playback != NULL;
    struct rect rows = rect_inset(rect_take_bottom(&area, is_replay ? 2 : 1), 1, 0);
    match_draw(painter, area);
    if (!painter->app->match.has_picture) {
        return;
    }

    struct watch_bar bar;
    watch_describe(painter->app, &bar);
    struct rect line = rect_take_bottom(&rows, 1);
    struct rect name = rect_take_left(&line, MAX(NAME_COLUMNS, line.width / 4));
    canvas_label(canvas, rect_take_left(&name, name.width - 1), ALIGN_LEFT, strong(INK_OWN), "%s",
                 bar.followed);
    if (is_replay) {
        draw_timeline(painter, rows);
        draw_controls(canvas, line, &bar);
    } else {
        canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_DIM), "%s", bar.status);
    }
}

#include "tui-client/draw/scoreboard.h"

#include <string.h>

#include "base/text.h"
#include "client/model/scoreboard.h"
#include "tui-client/draw/stage.h"
#include "tui-client/draw/widgets.h"

enum {
    NUMBER_COLUMNS = 7,
    NARROW_COLUMNS = 17
};

int scoreboard_rows(const struct play *play)
{
    return 1 + scoreboard_count_players(play);
}

static void draw_row(struct canvas *canvas, struct rect line, const struct score_row *row,
                     bool has_ratings)
{
    const struct score_line *score = row->score;
    struct style style = row->is_own
                             ? strong(INK_OWN)
                             : plain(row->tone == TONE_PLAIN ? INK_TEXT : tone_inks[row->tone]);
    canvas_label(canvas, rect_take_right(&line, has_ratings ? NUMBER_COLUMNS : 0), ALIGN_RIGHT,
                 style, "%s", row->rating_change);
    canvas_label(canvas, rect_take_right(&line, 3 * NUMBER_COLUMNS), ALIGN_LEFT, style, "%7d%7d%7d",
                 score->wins, score->frags, score->deaths);
    canvas_text(canvas, &line, style, row->name);
    canvas_text(canvas, &line, plain(INK_DIM), row->note);
}

void scoreboard_draw(struct canvas *canvas, struct rect area, const struct play *play, int cursor,
                     const char *scroll_keys)
{
    struct scoreboard board;
    scoreboard_build(&board, play);

    struct rect heading = rect_take_top(&area, 1);
    canvas_label(canvas, rect_take_right(&heading, board.has_ratings ? NUMBER_COLUMNS : 0),
                 ALIGN_RIGHT, strong(INK_ACCENT), "Rating");
    canvas_label(canvas, rect_take_right(&heading, 3 * NUMBER_COLUMNS), ALIGN_LEFT,
                 strong(INK_ACCENT), "%7s%7s%7s", "Wins", "Frags", "Deaths");
    canvas_text(canvas, &heading, strong(INK_ACCENT), "  Player");

    bool scrolls = board.count > area.height;
    struct rect footer = rect_take_bottom(&area, scrolls ? 1 : 0);
    int first = widget_scroll(cursor, board.count, area.height);
    int end = MIN(first + area.height, board.count);
    canvas_label(canvas, footer, ALIGN_CENTRE, plain(INK_GOLD), "%d to %d of %d. %s for more",
                 first + 1, end, board.count, scroll_keys);

    for (int i = first; i < end; i++) {
        struct rect line = rect_take_top(&area, 1);
        if (scrolls && i == cursor) {
            canvas_fill(canvas, line, ' ', on_ground(INK_BRIGHT, INK_CHOSEN));
        }
        canvas_text(canvas, &line, strong(INK_OWN),
                    board.rows[i].is_own ? GLYPH(canvas, "▸ ", "> ") : "  ");
        draw_row(canvas, line, &board.rows[i], board.has_ratings);
    }
}

void scoreboard_draw_brief(struct canvas *canvas, struct rect *area, const struct scene *scene,
                           const struct play *play)
{
    struct scoreboard board;
    scoreboard_build_brief(&board, scene, play, area->height / 2);
    int frag_width = area->width > NARROW_COLUMNS ? 2 : 1;
    canvas_label(canvas, rect_take_top(area, 1), ALIGN_RIGHT, plain(INK_DIM), "W %*s", frag_width,
                 "F");

    for (int i = 0; i < board.count; i++) {
        const struct score_row *row = &board.rows[i];
        const struct score_line *score = row->score;
        struct style style = plain(row->is_alive ? INK_TEXT : INK_DIM);
        style = row->is_own ? strong(INK_OWN) : style;

        struct rect line = rect_take_top(area, 1);
        char numbers[32];
        TEXT_FORMAT(numbers, " %d %*d", score->wins, frag_width, score->frags);
        canvas_label(canvas, rect_take_right(&line, (int)strlen(numbers)), ALIGN_RIGHT, style, "%s",
                     numbers);
        canvas_put(canvas, line.x, line.y,
                   row->is_alive ? stage_badge(canvas, row->allegiance) : GLYPH(canvas, U'·', '.'),
                   plain(row->is_alive ? stage_ink(row->allegiance) : INK_DIM));
        rect_take_left(&line, frag_width);
        canvas_text(canvas, &line, style, row->name);
    }
}

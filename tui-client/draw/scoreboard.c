#include "tui-client/draw/scoreboard.h"

#include <string.h>

#include "base/text.h"
#include "client/model/scoreboard.h"
#include "tui-client/draw/sprites.h"

enum {
    NUMBER_COLUMNS = 8,
    NARROW_COLUMNS = 17
};

int scoreboard_rows(const struct play *play)
{
    return 1 + scoreboard_count_players(play);
}

void scoreboard_draw(struct canvas *canvas, struct rect area, const struct play *play)
{
    struct rect heading = rect_take_top(&area, 1);
    canvas_label(canvas, rect_take_right(&heading, 3 * NUMBER_COLUMNS), ALIGN_LEFT,
                 strong(INK_ACCENT), "%8s%8s%8s", "Wins", "Frags", "Deaths");
    canvas_text(canvas, &heading, strong(INK_ACCENT), "  Player");

    struct scoreboard board;
    scoreboard_build(&board, play, area.height);
    for (int i = 0; i < board.count; i++) {
        const struct score_row *row = &board.rows[i];
        const struct score_line *score = row->score;
        struct style style = row->is_own ? strong(INK_OWN) : plain(INK_TEXT);
        struct rect line = rect_row(area, i);
        canvas_label(canvas, rect_take_right(&line, 3 * NUMBER_COLUMNS), ALIGN_LEFT, style,
                     "%8d%8d%8d", score->wins, score->frags, score->deaths);
        canvas_print(canvas, &line, style, "%s %s", row->is_own ? GLYPH(canvas, "▸", ">") : " ",
                     row->name);
        canvas_text(canvas, &line, plain(INK_DIM), row->note);
    }
}

void scoreboard_draw_brief(struct canvas *canvas, struct rect *area, const struct play *play)
{
    struct scoreboard board;
    scoreboard_build_brief(&board, play, area->height / 2);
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
                   row->is_alive ? sprites_badge(canvas, row->allegiance)
                                 : GLYPH(canvas, U'·', '.'),
                   plain(row->is_alive ? sprites_ink(row->allegiance) : INK_DIM));
        rect_take_left(&line, frag_width);
        canvas_text(canvas, &line, style, row->name);
    }
}

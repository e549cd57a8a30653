#include "gfx-client/draw/scores.h"

#include "client/model/scoreboard.h"

enum {
    NUMBER_WIDTH = 104,
    BRIEF_ROW = 26
};

float scores_height(const struct play *play)
{
    return (float)(scoreboard_count_players(play) + 1) * ROW_HEIGHT;
}

static void draw_headings(struct gfx *gfx, struct box line, bool has_ratings)
{
    static const char *const from_the_right[] = {"Rating", "Deaths", "Frags", "Wins"};

    for (int i = has_ratings ? 0 : 1; i < COUNT_OF(from_the_right); i++) {
        type_draw(&gfx->type, box_take_right(&line, NUMBER_WIDTH), ALIGN_RIGHT, FACE_BOLD,
                  COLOUR_ACCENT, from_the_right[i]);
    }
    widget_words(gfx, &line, FACE_BOLD, COLOUR_ACCENT, "Player");
}

static void draw_row(struct gfx *gfx, struct box line, const struct score_row *row,
                     bool has_ratings)
{
    colour paint = row->tone == TONE_PLAIN ? COLOUR_TEXT : widget_tone_colour(gfx, row->tone);
    if (has_ratings) {
        type_draw(&gfx->type, box_take_right(&line, NUMBER_WIDTH), ALIGN_RIGHT, FACE_TEXT, paint,
                  row->rating_change);
    }

    int from_the_right[] = {row->score->deaths, row->score->frags, row->score->wins};
    for (int i = 0; i < COUNT_OF(from_the_right); i++) {
        widget_label(gfx, box_take_right(&line, NUMBER_WIDTH), ALIGN_RIGHT, FACE_TEXT, paint, "%d",
                     from_the_right[i]);
    }
    widget_words(gfx, &line, row->is_own ? FACE_BOLD : FACE_TEXT, paint, row->name);
    widget_words(gfx, &line, FACE_TEXT, COLOUR_DIM, row->note);
}

void scores_draw(struct gfx *gfx, struct box area, const char *scroll_keys)
{
    struct scoreboard board;
    scoreboard_build(&board, app_play(gfx->app));
    draw_headings(gfx, box_inset(box_take_top(&area, ROW_HEIGHT), 12, 0), board.has_ratings);

    int cursor = gfx->app->nav.cursor;
    bool scrolls = board.count > (int)(area.height / ROW_HEIGHT);
    struct box footer = box_take_bottom(&area, scrolls ? ROW_HEIGHT : 0);
    int first = widget_first_row(cursor, board.count, area);
    int end = MIN(first + (int)(area.height / ROW_HEIGHT), board.count);
    widget_label(gfx, footer, ALIGN_CENTRE, FACE_SMALL, COLOUR_OWN,
                 "%d to %d of %d. %s or the wheel for more", first + 1, end, board.count,
                 scroll_keys);

    for (int i = first; i < end; i++) {
        struct box line = box_take_top(&area, ROW_HEIGHT);
        if (scrolls ? i == cursor : board.rows[i].is_own) {
            display_round(&gfx->display, box_inset(line, 0, 1), 7, COLOUR_BUTTON);
        }
        draw_row(gfx, box_inset(line, 12, 0), &board.rows[i], board.has_ratings);
    }
}

void scores_draw_brief(struct gfx *gfx, struct box *area)
{
    struct scoreboard board;
    scoreboard_build_brief(&board, &gfx->app->match.scene, app_play(gfx->app),
                           (int)(area->height / 2 / BRIEF_ROW));
    type_draw(&gfx->type, box_take_top(area, BRIEF_ROW + 6), ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM,
              "Wins / frags");

    for (const struct score_row *row = board.rows; row < board.rows + board.count; row++) {
        struct box line = box_take_top(area, BRIEF_ROW);
        widget_label(gfx, box_take_right(&line, 66), ALIGN_RIGHT, FACE_SMALL, COLOUR_TEXT,
                     "%d / %d", row->score->wins, row->score->frags);
        type_draw(&gfx->type, line, ALIGN_LEFT, FACE_SMALL,
                  row->is_alive ? widget_allegiance_colour(gfx, row->allegiance) : COLOUR_DIM,
                  row->name);
    }
}

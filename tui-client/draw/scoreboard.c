#include "tui-client/draw/scoreboard.h"

#include <string.h>

#include "base/text.h"
#include "client/match/standings.h"
#include "tui-client/draw/sprites.h"

enum {
    NUMBER_COLUMNS = 8,
    NARROW_COLUMNS = 17
};

int scoreboard_rows(const struct play *play)
{
    const struct roster_entry *standings[MAX_PLAYERS];
    return 1 + standings_all(play, standings);
}

void scoreboard_draw(struct canvas *canvas, struct rect area, const struct play *play)
{
    struct rect heading = rect_take_top(&area, 1);
    canvas_label(canvas, rect_take_right(&heading, 3 * NUMBER_COLUMNS), ALIGN_LEFT,
                 strong(INK_ACCENT), "%8s%8s%8s", "Wins", "Frags", "Deaths");
    canvas_text(canvas, &heading, strong(INK_ACCENT), "  Player");

    const struct roster_entry *standings[MAX_PLAYERS];
    int count = standings_best(play, standings, area.height);
    for (int i = 0; i < count; i++) {
        const struct score_line *score = &standings[i]->score;
        bool is_own = score->player == play->prediction.player;
        struct style style = is_own ? strong(INK_OWN) : plain(INK_TEXT);
        struct rect line = rect_row(area, i);
        canvas_label(canvas, rect_take_right(&line, 3 * NUMBER_COLUMNS), ALIGN_LEFT, style,
                     "%8d%8d%8d", score->wins, score->frags, score->deaths);
        canvas_print(canvas, &line, style, "%s %s", is_own ? GLYPH(canvas, "▸", ">") : " ",
                     standings[i]->name);
        char note[STANDING_NOTE_SIZE];
        canvas_text(canvas, &line, plain(INK_DIM), standings_note(play, standings[i], note));
    }
}

void scoreboard_draw_brief(struct canvas *canvas, struct rect *area, const struct play *play)
{
    const struct world *world = play->prediction.after;
    const struct roster_entry *standings[MAX_PLAYERS];
    int count = standings_best(play, standings, area->height / 2);
    int frag_width = area->width > NARROW_COLUMNS ? 2 : 1;
    canvas_label(canvas, rect_take_top(area, 1), ALIGN_RIGHT, plain(INK_DIM), "W %*s", frag_width,
                 "F");

    for (int i = 0; i < count; i++) {
        const struct score_line *score = &standings[i]->score;
        int vehicle;
        int seat;
        bool alive = world_find_seat(world, (player_index)score->player, &vehicle, &seat) &&
                     (world->vehicles[vehicle].state == VEHICLE_ALIVE ||
                      world->vehicles[vehicle].state == VEHICLE_HIDDEN);
        enum allegiance allegiance =
            alive ? scene_allegiance(world, vehicle, play->prediction.player) : ALLEGIANCE_ENEMY;
        struct style style = plain(alive ? INK_TEXT : INK_DIM);
        style = score->player == play->prediction.player ? strong(INK_OWN) : style;

        struct rect line = rect_take_top(area, 1);
        char numbers[32];
        TEXT_FORMAT(numbers, " %d %*d", score->wins, frag_width, score->frags);
        canvas_label(canvas, rect_take_right(&line, (int)strlen(numbers)), ALIGN_RIGHT, style, "%s",
                     numbers);
        canvas_put(canvas, line.x, line.y,
                   alive ? sprites_badge(canvas, allegiance) : GLYPH(canvas, U'·', '.'),
                   plain(alive ? sprites_ink(allegiance) : INK_DIM));
        rect_take_left(&line, frag_width);
        canvas_text(canvas, &line, style, standings[i]->name);
    }
}

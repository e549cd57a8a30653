/* Draws a match that the player only watches. */
#include "base/text.h"
#include "client/screens/screens.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

static void draw_progress(struct app *app, struct rect line)
{
    const struct playback *playback = app->playback;
    int at_s = (int)playback->tick / TICKS_PER_S;
    int length_s = playback->replay->last_tick / TICKS_PER_S;
    const char *end = playback->replay->is_whole ? "the end" : "cut short";

    canvas_print(canvas_of(app), &line, strong(INK_BRIGHT), "%d:%02d/%d:%02d  ", at_s / 60,
                 at_s % 60, length_s / 60, length_s % 60);
    if (playback->is_paused || playback_has_ended(playback)) {
        canvas_label(canvas_of(app), rect_take_right(&line, 10), ALIGN_RIGHT, plain(INK_GOLD), "%s",
                     playback_has_ended(playback) ? end : "paused");
    } else {
        canvas_label(canvas_of(app), rect_take_right(&line, 10), ALIGN_RIGHT, plain(INK_ACCENT),
                     "x%g", playback->speed);
    }
    widget_bar(canvas_of(app), line, playback->tick / MAX(playback->replay->last_tick, 1),
               INK_ACCENT);
}

void watch_draw(struct app *app, struct rect area)
{
    if (app->playback != NULL) {
        playback_update(app->playback, app->now_ms);
    }
    struct rect line = rect_inset(rect_take_bottom(&area, 1), 1, 0);
    if (!match_draw_picture(app, area)) {
        return;
    }

    const struct play *play = app_play(app);
    player_index followed = play->prediction.player;
    canvas_label(canvas_of(app), rect_take_left(&line, 24), ALIGN_LEFT, strong(INK_OWN), "%s",
                 followed != NOBODY ? play->players[followed].entry.name : "The whole map");
    if (app->playback != NULL) {
        draw_progress(app, line);
    } else {
        canvas_label(canvas_of(app), line, ALIGN_RIGHT, plain(INK_DIM),
                     play->is_over ? "Waiting for the next match in %s" : "Watching %s",
                     app->client->room.name);
    }
}

/* The scores after a match, on the way back to the lobby. */
#include "base/clock.h"
#include "base/text.h"
#include "tui-client/app.h"
#include "tui-client/draw/scoreboard.h"
#include "tui-client/draw/widgets.h"

static void draw_verdict(struct app *app, struct rect line, const struct play *play)
{
    const struct roster_entry *standings[MAX_PLAYERS];
    int count = play_standings(play, standings);
    if (count == 0) {
        return;
    }

    const struct score_line *best = &standings[0]->score;
    bool tied = count > 1 && standings[1]->score.wins == best->wins &&
                standings[1]->score.frags == best->frags;
    const char *star = GLYPH(app->canvas, "★", "*");
    if (tied || best->wins + best->frags == 0) {
        canvas_label(app->canvas, line, ALIGN_CENTRE, strong(INK_BRIGHT), "It's a draw");
    } else if (best->player == play->prediction.player) {
        canvas_label(app->canvas, line, ALIGN_CENTRE, strong(INK_OWN), "%s You win the match %s",
                     star, star);
    } else {
        canvas_label(app->canvas, line, ALIGN_CENTRE, strong(INK_BRIGHT), "%s wins the match",
                     standings[0]->name);
    }
}

static void draw_record(struct app *app, struct rect line, const struct play *play)
{
    const struct player_record *record = &app->client->welcome.record;
    if (play->rounds_saved > 0 && play->rounds_saved >= play->own_rounds) {
        canvas_label(app->canvas, line, ALIGN_CENTRE, plain(INK_GOOD),
                     "Saved. In all: wins %lld, frags %lld, rating %.1f", (long long)record->wins,
                     (long long)record->frags, (double)record->rating_hundredths / 100);
    } else if (play->own_rounds > 0) {
        canvas_label(app->canvas, line, ALIGN_CENTRE, plain(INK_WAITING), "Saving your results...");
    }
}

static void draw(struct app *app, struct rect area)
{
    const struct client *client = app->client;
    char aside[64] = "";
    if (client->room_starts_ms != NEVER_MS) {
        TEXT_FORMAT(aside, "Next match in %d", shared_seconds_to_start(app));
    } else if (shared_owns_room(app) && client_count_unready(client) == 0) {
        TEXT_COPY(aside, "Everyone is ready: press R for a rematch");
    }
    widget_heading(app->canvas, rect_take_top(&area, 1), client->room.name, aside);

    int rows = MIN(scoreboard_rows(client->play) + 6, area.height - 4);
    area = rect_centre(area, SCOREBOARD_COLUMNS + 2, rows + 8);
    struct rect inside = widget_box(app->canvas, rect_take_top(&area, rows), "Results", INK_PAPER);
    draw_verdict(app, rect_take_top(&inside, 2), client->play);
    draw_record(app, rect_take_bottom(&inside, 1), client->play);
    scoreboard_draw(app->canvas, inside, client->play);
    frame_draw_chat(app, area, "Chat");
}

static void to_lobby(struct app *app)
{
    app->match.results_seen = true;
}

static void rematch(struct app *app)
{
    client_request(app->client, MESSAGE_SET_READY, &(struct set_ready){true});
    if (shared_owns_room(app) && client_count_unready(app->client) == 0) {
        client_request(app->client, MESSAGE_START_MATCH, &(struct start_match){false});
    }
    to_lobby(app);
}

static const struct shortcut shortcuts[] = {
    {"r", "Rematch", "Go to the lobby, ready for a rematch", rematch},
    {"enter", "Chat", "Write a chat line, and send it", shared_begin_chat},
    {"esc", "Lobby", "Go to the lobby", to_lobby},
    {NULL},
};

const struct view view_results = {draw, shortcuts, .frame_ms = 250, .has_chat = true};

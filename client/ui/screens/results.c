/* The scores after a match, on the way back to the lobby. */
#include "base/clock.h"
#include "base/text.h"
#include "client/ui/screens/screens.h"

struct banner results_verdict(const struct app *app)
{
    const struct play *play = app->client->play;
    const struct roster_entry *standings[MAX_PLAYERS];
    int count = play_standings(play, standings);
    struct banner verdict = {TONE_PLAIN, "It's a draw"};
    if (count == 0) {
        return verdict;
    }

    const struct score_line *best = &standings[0]->score;
    bool tied = count > 1 && standings[1]->score.wins == best->wins &&
                standings[1]->score.frags == best->frags;
    if (!tied && best->wins + best->frags > 0) {
        TEXT_FORMAT(verdict.text, "%s wins the match", standings[0]->name);
        verdict = best->player == play->prediction.player
                      ? (struct banner){TONE_OWN, "You win the match"}
                      : verdict;
    }
    return verdict;
}

struct banner results_record(const struct app *app)
{
    const struct play *play = app->client->play;
    const struct player_record *record = &app->client->welcome.record;
    struct banner line = {TONE_GOOD};
    if (play->rounds_saved > 0 && play->rounds_saved >= play->own_rounds) {
        TEXT_FORMAT(line.text, "Saved. In all: wins %lld, frags %lld, rating %.1f",
                    (long long)record->wins, (long long)record->frags,
                    (double)record->rating_hundredths / 100);
    } else if (play->own_rounds > 0) {
        line = (struct banner){TONE_WAITING, "Saving your results..."};
    }
    return line;
}

struct banner results_next_step(const struct app *app)
{
    struct banner line = {TONE_PLAIN};
    if (app->client->room_starts_ms != NEVER_MS) {
        TEXT_FORMAT(line.text, "Next match in %d", shared_seconds_to_start(app));
    } else if (shared_owns_room(app) && client_count_unready(app->client) == 0) {
        TEXT_COPY(line.text, "Everyone is ready: press R for a rematch");
    }
    return line;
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

const struct view view_results = {VIEW_RESULTS, shortcuts, .frame_ms = 250, .has_chat = true};

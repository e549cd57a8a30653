#include "client/screens/results.h"

#include "base/clock.h"
#include "base/text.h"
#include "client/match/standings.h"
#include "client/ui/common.h"
#include "room/settings/room_settings.h"

enum {
    NO_SIDE = -1 /* of one who has no seat, having left */
};

static int side_of(const struct play *play, int player)
{
    const struct vehicle *vehicle = standings_vehicle(play, player);
    return vehicle != NULL ? vehicle->side : NO_SIDE;
}

/* Crew-mates and team-mates share their scores, so only a rival's can tie with the best. */
static bool is_drawn(const struct play *play, const struct roster_entry *const *standings,
                     int count)
{
    const struct score_line *best = &standings[0]->score;
    for (int i = 1; i < count; i++) {
        const struct score_line *score = &standings[i]->score;
        int side = side_of(play, score->player);
        if (side != NO_SIDE && side != side_of(play, best->player)) {
            return score->wins == best->wins && score->frags == best->frags;
        }
    }
    return false;
}

struct banner results_verdict(const struct app *app)
{
    const struct play *play = app->client->play;
    const struct roster_entry *standings[MAX_PLAYERS];
    int count = standings_all(play, standings);
    if (count == 0 || standings[0]->score.wins + standings[0]->score.frags <= 0 ||
        is_drawn(play, standings, count)) {
        return (struct banner){TONE_PLAIN, "It's a draw"};
    }

    int side = side_of(play, standings[0]->score.player);
    bool is_own = side != NO_SIDE && side == side_of(play, play->prediction.player);
    bool has_crews = room_has_crews(&play->settings);
    struct banner verdict = {is_own ? TONE_OWN : TONE_PLAIN};
    if (play->settings.teams && side != NO_SIDE) {
        TEXT_FORMAT(verdict.text, "%s team wins the match", is_own ? "Your" : "The other");
    } else if (is_own) {
        TEXT_COPY(verdict.text, has_crews ? "Your crew wins the match" : "You win the match");
    } else {
        TEXT_FORMAT(verdict.text, "%s%s wins the match", standings[0]->name,
                    has_crews ? "'s crew" : "");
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
        TEXT_FORMAT(line.text, "Next match in %d", common_seconds_to_start(app));
    } else if (common_owns_room(app) && client_count_unready(app->client) == 0) {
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
    if (common_owns_room(app) && client_count_unready(app->client) == 0) {
        client_request(app->client, MESSAGE_START_MATCH, &(struct start_match){false});
    }
    to_lobby(app);
}

static const struct shortcut shortcuts[] = {
    {"r", "Rematch", "Go to the lobby, ready for a rematch", rematch},
    {"enter", "Chat", "Write a chat line, and send it", common_begin_chat},
    {"esc", "Lobby", "Go to the lobby", to_lobby},
    {NULL},
};

const struct screen_type screen_results = {SCREEN_RESULTS, shortcuts, .frame_ms = 250,
                                           .has_chat = true};

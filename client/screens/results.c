#include "client/screens/results.h"

#include "base/clock.h"
#include "base/text.h"
#include "client/model/scoreboard.h"
#include "client/model/war_battle.h"
#include "client/model/war_words.h"
#include "client/screens/war.h"
#include "client/ui/common.h"
#include "room/settings/rank.h"
#include "room/settings/room_settings.h"

static int side_of(const struct play *play, int player)
{
    const struct vehicle *vehicle = standings_vehicle(play, player);
    return vehicle != NULL ? vehicle->side : NO_SIDE;
}

/* Crew-mates share their scores, so only a rival's can tie with the best. */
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

/* A match of one round goes by that round's score, and a longer one by the rounds won. */
static struct banner team_verdict(const struct client *client)
{
    const struct play *play = client->play;
    const struct play_totals *totals = &play->totals;
    const int32_t *wins = totals->side_wins;
    bool has_score =
        play->settings.rounds == 1 && totals->last_scores[0] + (int64_t)totals->last_scores[1] > 0;
    const int32_t *scores = has_score ? totals->last_scores : wins;
    int side = wins[0] > wins[1] ? 0 : 1;

    struct banner verdict = {TONE_PLAIN, "It's a draw"};
    if (wins[0] != wins[1] && war_room_region(client) != NO_REGION &&
        play_own_side(play) != NO_SIDE) {
        verdict.tone = side == play_own_side(play) ? TONE_OWN : TONE_PLAIN;
        TEXT_FORMAT(verdict.text, "%s: %s wins", side == play_own_side(play) ? "Victory" : "Defeat",
                    war_words_faction(client, side));
    } else if (wins[0] != wins[1] && side == play_own_side(play)) {
        verdict.tone = TONE_OWN;
        TEXT_FORMAT(verdict.text, "Your team, %s, wins the match", play_side_name(side));
    } else if (wins[0] != wins[1]) {
        TEXT_FORMAT(verdict.text, "Team %s wins the match", play_side_name(side));
    }
    TEXT_APPEND(verdict.text, ", %d to %d", scores[side], scores[1 - side]);
    return verdict;
}

struct banner results_verdict(const struct app *app)
{
    const struct play *play = app->client->play;
    if (play->settings.teams && play->totals.rounds_seen == 0) {
        return (struct banner){TONE_PLAIN, "The match ended before a round was decided"};
    }
    if (play->settings.teams) {
        return team_verdict(app->client);
    }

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
    if (is_own) {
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
        TEXT_FORMAT(line.text, "Saved. In all: wins %lld, frags %lld, rating %.1f (%s)",
                    (long long)record->wins, (long long)record->frags,
                    (double)record->rating_hundredths / 100, rank_name(record));
    } else if (play->own_rounds > 0) {
        line = (struct banner){TONE_WAITING, "Saving your results..."};
    }
    return line;
}

int results_list_awards(const struct app *app, struct award_row rows[MAX_AWARDS])
{
    static const struct {
        const char *title;
        const char *before;
        const char *after;
    } words[AWARD_KIND_COUNT] = {
        [AWARD_FRAGS] = {"Top gun", "frags: ", ""},
        [AWARD_DAMAGE] = {"Heavy hitter", "damage: ", ""},
        [AWARD_AIM] = {"Sharpshooter", "hits: ", "%"},
        [AWARD_ZONES] = {"Flag bearer", "zones: ", ""},
    };

    const struct play *play = app->client->play;
    const struct match_over *ending = &play->totals.ending;
    int count = 0;
    for (const struct award *award = ending->awards; award < ending->awards + ending->awards_count;
         award++) {
        if (award->kind < AWARD_KIND_COUNT) {
            struct award_row *row = &rows[count++];
            *row = (struct award_row){words[award->kind].title,
                                      play->players[award->player].entry.name,
                                      award->player == play_own_player(play)};
            TEXT_FORMAT(row->amount, "%s%d%s", words[award->kind].before, award->amount,
                        words[award->kind].after);
        }
    }
    return count;
}

struct banner results_next_step(const struct app *app)
{
    struct banner line = {TONE_PLAIN};
    const char *region = war_battle_region_name(app->client);
    if (app->client->room_starts_ms != NEVER_MS && app->client->room.is_standing) {
        char span[SPAN_TEXT_SIZE];
        war_words_span(span, common_seconds_to_start(app));
        TEXT_FORMAT(line.text, "Next match in %s", span);
    } else if (app->client->room_starts_ms != NEVER_MS && region != NULL) {
        TEXT_FORMAT(line.text, "Next battle in %d, for %s", common_seconds_to_start(app), region);
    } else if (app->client->room_starts_ms != NEVER_MS) {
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

static bool has_lobby(const struct app *app)
{
    return room_view_has_lobby(&app->client->room);
}

static bool rolls_on(const struct app *app)
{
    return !has_lobby(app);
}

static bool was_battle(const struct app *app)
{
    return war_room_region(app->client) != NO_REGION;
}

static void leave(struct app *app)
{
    common_leave_room(app, 0);
}

static bool take_key(struct app *app, const struct key *key)
{
    return common_move_cursor(app, key, scoreboard_count_players(app->client->play));
}

static const struct shortcut shortcuts[] = {
    {"up/down", NULL, "Scroll the scores"},
    {"r", "Rematch", "Go to the lobby, ready for a rematch", rematch, has_lobby},
    {"m", "Map", "Go to the war's map", war_screen_open, was_battle},
    {"enter", "Chat", "Write a chat line, and send it", common_begin_chat},
    {"esc", "Lobby", "Go to the lobby", to_lobby, has_lobby},
    {"esc", "Leave", "Leave the room", leave, rolls_on},
    COMMON_SOCIAL_SHORTCUTS,
    {NULL},
};

const struct screen_type screen_results = {SCREEN_RESULTS, shortcuts, take_key, .frame_ms = 250,
                                           .has_chat = true};

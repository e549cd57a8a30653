#include "shardd/records/results.h"

#include <string.h>

#include "room/settings/room_settings.h"
#include "shardd/records/change.h"
#include "shardd/records/period.h"
#include "shardd/records/rating.h"
#include "shardd/records/rollups/balance_rows.h"
#include "shardd/records/rollups/board_key.h"

static void add_to_board(struct database *database, const char *key,
                         const struct player_result *player, bool is_new_match)
{
    struct board_key own = board_key_for(key, player->is_program);
    sql_run(database,
            "INSERT INTO player_periods VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6, ?7)"
            " ON CONFLICT DO UPDATE SET wins = wins + ?3, frags = frags + ?4,"
            " deaths = deaths + ?5, rounds = rounds + 1, matches = matches + ?6,"
            " seconds_played = seconds_played + ?7",
            SQL_VALUES(SQL_TEXT(own.text), SQL_INT(player->account), SQL_INT(player->won),
                       SQL_INT(player->frags), SQL_INT(player->deaths), SQL_INT(is_new_match),
                       SQL_REAL((double)player->ticks_played / TICKS_PER_S)));
}

static void add_to_boards(struct database *database, const struct round_result *result,
                          const struct player_result *player, bool is_new_match)
{
    struct board_key key;
    bool has_playlist = result->playlist[0] != '\0' && strcmp(result->playlist, RESULT_NONE) != 0;
    for (enum period_length length = 0; length < PERIOD_LENGTHS; length++) {
        struct period period = period_at(length, result->ended_s);
        add_to_board(database, period.key, player, is_new_match);
        if (has_playlist) {
            key = board_key_of_playlist(result->playlist, period.key);
            add_to_board(database, key.text, player, is_new_match);
        }
    }

    if (has_playlist) {
        key = board_key_of_playlist(result->playlist, "");
        add_to_board(database, key.text, player, is_new_match);
    }
    if (result->season[0] != '\0') {
        key = board_key_of_season(result->season);
        add_to_board(database, key.text, player, is_new_match);
    }
}

static bool has_played(struct database *database, int64_t match, const struct player_result *player)
{
    return sql_integer(database, "SELECT 1 FROM results WHERE player = ? AND match = ? LIMIT 1",
                       SQL_VALUES(SQL_INT(player->account), SQL_INT(match))) != 0;
}

static void save_player(struct database *database, int64_t match, const struct round_result *result,
                        const struct player_result *player, bool is_new_match)
{
    int round = result->round;
    double seconds = (double)player->ticks_played / TICKS_PER_S;

    int found =
        sql_run(database,
                "UPDATE players SET wins = wins + ?, frags = frags + ?, deaths = deaths + ?,"
                " rounds = rounds + 1, matches = matches + ?, seconds_played = seconds_played + ?"
                " WHERE id = ?",
                SQL_VALUES(SQL_INT(player->won), SQL_INT(player->frags), SQL_INT(player->deaths),
                           SQL_INT(is_new_match), SQL_REAL(seconds), SQL_INT(player->account)));
    if (found == 0) {
        return; /* deleted while they played, which must not cost the others their round */
    }

    add_to_boards(database, result, player, is_new_match);
    sql_run(database, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_INT(match), SQL_INT(round), SQL_INT(player->account),
                       SQL_INT(player->side), SQL_INT(player->rank), SQL_INT(player->won),
                       SQL_INT(player->left_early), SQL_INT(player->frags), SQL_INT(player->deaths),
                       SQL_REAL(seconds)));

    if (player->vehicle[0] != '\0') {
        sql_run(database,
                "INSERT INTO result_details VALUES (?, ?, ?, ?, nullif(?, ''), nullif(?, ''))",
                SQL_VALUES(SQL_INT(player->account), SQL_INT(match), SQL_INT(round),
                           SQL_TEXT(player->vehicle), SQL_TEXT(player->seat),
                           SQL_TEXT(player->faction)));
    }

    for (int i = 0; i < player->weapon_count; i++) {
        const struct weapon_result *weapon = &player->weapons[i];
        sql_run(database,
                "INSERT INTO player_weapons VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET "
                "shots = shots + ?3, hits = hits + ?4",
                SQL_VALUES(SQL_INT(player->account), SQL_TEXT(weapon->id), SQL_INT(weapon->shots),
                           SQL_INT(weapon->hits)));
    }
}

/* A side is rated as one team, except that whoever left it stands alone, in last place. */
int results_team_of(const struct round_result *result, int index)
{
    const struct player_result *player = &result->players[index];
    for (int i = 0; i < index && !player->left_early; i++) {
        if (result->players[i].side == player->side && !result->players[i].left_early) {
            return i;
        }
    }
    return index;
}

/* The new ratings of those whom the round rates, and which of its players each is. */
struct new_ratings {
    struct rating before[MAX_RATED];
    struct rating after[MAX_RATED];
    int players[MAX_RATED];
    int count;
};

static void work_out_ratings(struct database *database, const struct round_result *result,
                             struct new_ratings *ratings)
{
    ratings->count = 0;
    for (int i = 0; result->rated && i < result->player_count; i++) {
        const struct player_result *player = &result->players[i];
        if (player->is_unrated) {
            continue;
        }

        sqlite3_stmt *row = sql_query(database, "SELECT mu, sigma FROM players WHERE id = ?",
                                      SQL_VALUES(SQL_INT(player->account)));
        while (sql_next(database, row)) {
            struct rating rating = {sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                                    results_team_of(result, i), player->rank, player->is_program};
            ratings->players[ratings->count] = i;
            ratings->before[ratings->count] = rating;
            ratings->after[ratings->count++] = rating;
        }
    }
    rating_update(ratings->after, ratings->count);
}

void results_foresee_ratings(struct database *database, const struct round_result *result,
                             double changes[MAX_RATED])
{
    struct new_ratings ratings;
    work_out_ratings(database, result, &ratings);
    for (int i = 0; i < ratings.count; i++) {
        changes[ratings.players[i]] =
            rating_shown(&ratings.after[i]) - rating_shown(&ratings.before[i]);
    }
}

void results_note_ratings(struct database *database, const struct round_result *result)
{
    for (int i = 0; result->rated && i < result->player_count; i++) {
        if (!result->players[i].is_unrated) {
            sql_run(
                database,
                "INSERT OR REPLACE INTO rating_changes SELECT players.id, ?, matches.id, ?, rating"
                " FROM players, matches WHERE players.id = ? AND matches.uid = ?",
                SQL_VALUES(SQL_INT(result->ended_s), SQL_INT(result->round),
                           SQL_INT(result->players[i].account),
                           SQL_BLOB(result->match_id, MATCH_ID_SIZE)));
        }
    }
}

void results_save_ratings(struct database *database, const struct round_result *result)
{
    struct new_ratings ratings;
    work_out_ratings(database, result, &ratings);
    for (int i = 0; i < ratings.count; i++) {
        sql_run(database, "UPDATE players SET mu = ?, sigma = ? WHERE id = ?",
                SQL_VALUES(SQL_REAL(ratings.after[i].mu), SQL_REAL(ratings.after[i].sigma),
                           SQL_INT(result->players[ratings.players[i]].account)));
    }
    results_note_ratings(database, result);
}

bool results_save_totals(struct database *database, const struct round_result *result,
                         const bool *is_first_of_match)
{
    sql_run(database,
            "INSERT INTO matches (uid, mode, theatre, started) VALUES (?, ?, ?, ?) ON CONFLICT DO "
            "NOTHING",
            SQL_VALUES(SQL_BLOB(result->match_id, MATCH_ID_SIZE), SQL_TEXT(mode_name(result->mode)),
                       SQL_TEXT(room_theatre_name(result->theatre)),
                       SQL_INT(result->match_started_s)));
    int64_t match = sql_integer(database, "SELECT id FROM matches WHERE uid = ?",
                                SQL_VALUES(SQL_BLOB(result->match_id, MATCH_ID_SIZE)));

    int added = sql_run(
        database, "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        SQL_VALUES(SQL_INT(match), SQL_INT(result->round), SQL_INT(result->ended_s),
                   SQL_INT(result->completed), SQL_INT(result->rated), SQL_INT(result->bot_count)));
    if (added == 0) {
        return false;
    }

    if (result->map[0] != '\0') {
        sql_run(database, "INSERT INTO round_details VALUES (?, ?, ?, ?)",
                SQL_VALUES(SQL_INT(match), SQL_INT(result->round), SQL_TEXT(result->map),
                           SQL_TEXT(result->playlist)));
    }
    balance_rows_add(database, result);
    for (int i = 0; i < result->player_count; i++) {
        const struct player_result *player = &result->players[i];
        save_player(database, match, result, player,
                    is_first_of_match != NULL ? is_first_of_match[i]
                                              : !has_played(database, match, player));
    }
    return true;
}

bool results_save(struct database *database, const struct round_result *result)
{
    if (!results_save_totals(database, result, NULL)) {
        return false;
    }

    if (database->listener == NULL || !database->listener->rates_rounds) {
        results_save_ratings(database, result);
    }
    change_report(database, (struct change){CHANGE_ROUND, .round = result});
    return true;
}

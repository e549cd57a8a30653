#include "shardd/cluster/log/round_entry.h"

#include "base/json.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/cluster/log/folded_totals.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/records/rating.h"
#include "shardd/records/results.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Arrays, since these are most of the log. Add to them only at the end. */
#define ROUND_FORMAT "[s I I i i i i b b o s s s b i]"
#define PLAYER_FORMAT "[s i i b b b i i i o s b s s b b]"
#define WEAPON_FORMAT "[s i i]"

/* The first release would rate them all together. So in a round that rates both, it is told that
 * the programs are unrated, and a later field says otherwise. */
static bool is_rated_apart(const struct round_result *result, const struct player_result *player)
{
    bool rates_people = false;
    for (int i = 0; i < result->player_count; i++) {
        rates_people =
            rates_people || (!result->players[i].is_program && !result->players[i].is_unrated);
    }
    return rates_people && player->is_program && !player->is_unrated;
}

static json_t *pack_player(struct database *database, const struct round_result *result,
                           const struct player_result *player)
{
    json_t *weapons = json_array();
    for (const struct weapon_result *weapon = player->weapons;
         weapon < player->weapons + player->weapon_count; weapon++) {
        json_array_append_new(weapons,
                              json_pack(WEAPON_FORMAT, weapon->id, weapon->shots, weapon->hits));
    }

    /* A shard that has the match's earlier rounds only as totals couldn't tell. */
    bool is_first = sql_integer(database,
                                "SELECT 1 FROM results WHERE player = ? AND round != ?"
                                " AND match = (SELECT id FROM matches WHERE uid = ?) LIMIT 1",
                                SQL_VALUES(SQL_INT(player->account), SQL_INT(result->round),
                                           SQL_BLOB(result->match_id, MATCH_ID_SIZE))) == 0;

    json_t *rows = sql_json(database, "SELECT uid FROM players WHERE id = ?",
                            SQL_VALUES(SQL_INT(player->account)));
    bool is_apart = is_rated_apart(result, player);
    json_t *packed =
        json_pack(PLAYER_FORMAT, json_get_text(json_array_get(rows, 0), "uid"), player->side,
                  player->rank, player->won, player->left_early, player->is_unrated || is_apart,
                  player->frags, player->deaths, player->ticks_played, weapons, player->vehicle,
                  is_first, player->seat, player->faction, player->is_program, is_apart);
    json_decref(rows);
    return packed;
}

static void encode(struct database *database, const struct change *change)
{
    const struct round_result *result = change->round;
    json_t *players = json_array();
    for (int i = 0; i < result->player_count; i++) {
        json_array_append_new(players, pack_player(database, result, &result->players[i]));
    }

    char match[2 * MATCH_ID_SIZE + 1];
    sodium_bin2hex(match, sizeof match, result->match_id, MATCH_ID_SIZE);
    json_t *round =
        json_pack(ROUND_FORMAT, match, (json_int_t)result->match_started_s,
                  (json_int_t)result->ended_s, result->mode, result->theatre, result->round,
                  result->bot_count, result->completed, result->rated, players, result->map,
                  result->playlist, result->season, result->has_teams, result->leading_side);
    char *body = json_dumps(round, JSON_COMPACT);
    sql_run(database, OUTBOX_ADD("round") "'', ?", SQL_VALUES(SQL_TEXT(body)));
    free(body);
    json_decref(round);
}

static void unpack_player(struct database *database, json_t *packed, struct logged_round *round,
                          int which)
{
    /* The first release doesn't say, but lets nobody join a match that has begun. */
    int is_first = round->result->round == 1;
    struct player_result *player = &round->result->players[which];
    const char *uid = "";
    const char *vehicle = "";
    const char *seat = "";
    const char *faction = "";
    int flags[3] = {0};
    int is_program = 0;
    int is_apart = 0;
    json_t *weapons = NULL;
    json_unpack(packed, PLAYER_FORMAT, &uid, &player->side, &player->rank, &flags[0], &flags[1],
                &flags[2], &player->frags, &player->deaths, &player->ticks_played, &weapons,
                &vehicle, &is_first, &seat, &faction, &is_program, &is_apart);
    round->uids[which] = uid;
    round->is_first_of_match[which] = is_first != 0;
    TEXT_COPY(player->vehicle, vehicle);
    TEXT_COPY(player->seat, seat);
    TEXT_COPY(player->faction, faction);
    player->won = flags[0];
    player->left_early = flags[1];
    player->is_unrated = flags[2] && !is_apart;
    player->is_program = is_program;
    player->account =
        sql_integer(database, "SELECT id FROM players WHERE uid = ?", SQL_VALUES(SQL_TEXT(uid)));

    player->weapon_count = (int)MIN(json_array_size(weapons), MAX_WEAPONS_USED);
    for (int i = 0; i < player->weapon_count; i++) {
        const char *id = "";
        json_unpack(json_array_get(weapons, (size_t)i), WEAPON_FORMAT, &id,
                    &player->weapons[i].shots, &player->weapons[i].hits);
        TEXT_COPY(player->weapons[i].id, id);
    }
}

static void rate(struct database *database, int64_t index, const struct round_result *result,
                 const char **uids)
{
    struct rating ratings[MAX_RATED];
    const char *rated[MAX_RATED];
    int count = 0;
    for (int i = 0; i < result->player_count; i++) {
        const struct sql_value *values =
            SQL_VALUES(SQL_INT(index), SQL_TEXT(result->players[i].is_unrated ? "" : uids[i]));
        sqlite3_stmt *row = sql_query(database,
                                      "INSERT OR IGNORE INTO cluster_undo SELECT ?, * FROM "
                                      "cluster_ratings WHERE uid = ? RETURNING mu, sigma",
                                      values);
        while (sql_next(database, row)) {
            rated[count] = uids[i];
            ratings[count++] = (struct rating){
                sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                results_team_of(result, i), result->players[i].rank, result->players[i].is_program};
        }
    }

    rating_update(ratings, count);
    for (int i = 0; i < count; i++) {
        const struct sql_value *values =
            SQL_VALUES(SQL_REAL(ratings[i].mu), SQL_REAL(ratings[i].sigma), SQL_TEXT(rated[i]));
        sql_run(database, "UPDATE cluster_ratings SET mu = ?, sigma = ? WHERE uid = ?", values);
        sql_run(database, "UPDATE players SET mu = ?, sigma = ? WHERE uid = ?", values);
    }
}

/* The caller frees the result, and the JSON that is returned, into which the uids point. */
static json_t *unpack(struct database *database, const char *body, struct logged_round *logged)
{
    struct round_result *result =
        memory_new(1, sizeof *result + MAX_RATED * sizeof result->players[0]);
    json_t *round = json_loads(body, 0, NULL);
    const char *match = "";
    json_int_t times[2] = {0};
    const char *map = "";
    const char *playlist = "";
    const char *season = "";
    int flags[3] = {0};
    json_t *players = NULL;
    json_unpack(round, ROUND_FORMAT, &match, &times[0], &times[1], &result->mode, &result->theatre,
                &result->round, &result->bot_count, &flags[0], &flags[1], &players, &map, &playlist,
                &season, &flags[2], &result->leading_side);
    sodium_hex2bin(result->match_id, MATCH_ID_SIZE, match, strlen(match), NULL, NULL, NULL);
    result->match_started_s = times[0];
    result->ended_s = times[1];
    result->completed = flags[0];
    result->rated = flags[1];
    result->has_teams = flags[2];
    TEXT_COPY(result->map, map);
    TEXT_COPY(result->playlist, playlist);
    TEXT_COPY(result->season, season);

    *logged = (struct logged_round){result};
    result->player_count = (int)MIN(json_array_size(players), MAX_RATED);
    for (int i = 0; i < result->player_count; i++) {
        unpack_player(database, json_array_get(players, (size_t)i), logged, i);
    }
    return round;
}

static void apply(const struct application *application)
{
    struct database *database = application->database;
    struct logged_round round;
    json_t *packed = unpack(database, application->entry->body, &round);
    if (round.result->player_count > 0) {
        results_save_totals(database, round.result, round.is_first_of_match);
    }
    if (round.result->rated) {
        rate(database, application->entry->position.index, round.result, round.uids);
        results_note_ratings(database, round.result);
    }
    json_decref(packed);
    free(round.result);
}

static void fold(struct database *database, const struct entry *entry)
{
    struct logged_round round;
    json_t *packed = unpack(database, entry->body, &round);
    folded_totals_add(database, entry->position.index, &round);
    entry_kind_blank(database, entry->position.index);
    json_decref(packed);
    free(round.result);
}

const struct entry_kind round_entry = {"round", encode, apply, entry_kind_restore_ratings,
                                       .fold = fold};

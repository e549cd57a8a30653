#include "shardd/cluster/log/round_entry.h"

#include "base/json.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/records/rating.h"
#include "shardd/records/results.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Arrays, since these are most of the log. Add to them only at the end. */
#define ROUND_FORMAT "[s I I i i i i b b o]"
#define PLAYER_FORMAT "[s i i b b b i i i o s]"
#define WEAPON_FORMAT "[s i i]"

static json_t *pack_player(struct database *database, const struct player_result *player)
{
    json_t *weapons = json_array();
    for (const struct weapon_result *weapon = player->weapons;
         weapon < player->weapons + player->weapon_count; weapon++) {
        json_array_append_new(weapons,
                              json_pack(WEAPON_FORMAT, weapon->id, weapon->shots, weapon->hits));
    }

    json_t *rows = sql_json(database, "SELECT uid FROM players WHERE id = ?",
                            SQL_VALUES(SQL_INT(player->account)));
    json_t *packed =
        json_pack(PLAYER_FORMAT, json_get_text(json_array_get(rows, 0), "uid"), player->side,
                  player->rank, player->won, player->left_early, player->is_unrated, player->frags,
                  player->deaths, player->ticks_played, weapons, player->vehicle);
    json_decref(rows);
    return packed;
}

static void encode(struct database *database, const struct change *change)
{
    const struct round_result *result = change->round;
    json_t *players = json_array();
    for (int i = 0; i < result->player_count; i++) {
        json_array_append_new(players, pack_player(database, &result->players[i]));
    }

    char match[2 * MATCH_ID_SIZE + 1];
    sodium_bin2hex(match, sizeof match, result->match_id, MATCH_ID_SIZE);
    json_t *round =
        json_pack(ROUND_FORMAT, match, (json_int_t)result->match_started_s,
                  (json_int_t)result->ended_s, result->mode, result->theatre, result->round,
                  result->bot_count, result->completed, result->rated, players);
    char *body = json_dumps(round, JSON_COMPACT);
    sql_run(database, OUTBOX_ADD("round") "'', ?", SQL_VALUES(SQL_TEXT(body)));
    free(body);
    json_decref(round);
}

/* Returns their uid. */
static const char *unpack_player(struct database *database, json_t *packed,
                                 struct player_result *player)
{
    const char *uid = "";
    const char *vehicle = "";
    int flags[3] = {0};
    json_t *weapons = NULL;
    json_unpack(packed, PLAYER_FORMAT, &uid, &player->side, &player->rank, &flags[0], &flags[1],
                &flags[2], &player->frags, &player->deaths, &player->ticks_played, &weapons,
                &vehicle);
    TEXT_COPY(player->vehicle, vehicle);
    player->won = flags[0];
    player->left_early = flags[1];
    player->is_unrated = flags[2];
    player->account =
        sql_integer(database, "SELECT id FROM players WHERE uid = ?", SQL_VALUES(SQL_TEXT(uid)));

    player->weapon_count = (int)MIN(json_array_size(weapons), MAX_WEAPONS_USED);
    for (int i = 0; i < player->weapon_count; i++) {
        const char *id = "";
        json_unpack(json_array_get(weapons, (size_t)i), WEAPON_FORMAT, &id,
                    &player->weapons[i].shots, &player->weapons[i].hits);
        TEXT_COPY(player->weapons[i].id, id);
    }
    return uid;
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
            ratings[count++] =
                (struct rating){sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                                results_team_of(result, i), result->players[i].rank};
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

static void apply(const struct application *application)
{
    struct database *database = application->database;
    struct round_result *result =
        memory_new(1, sizeof *result + MAX_RATED * sizeof result->players[0]);
    json_t *round = json_loads(application->entry->body, 0, NULL);
    const char *match = "";
    json_int_t times[2] = {0};
    int flags[2] = {0};
    json_t *players = NULL;
    json_unpack(round, ROUND_FORMAT, &match, &times[0], &times[1], &result->mode, &result->theatre,
                &result->round, &result->bot_count, &flags[0], &flags[1], &players);
    sodium_hex2bin(result->match_id, MATCH_ID_SIZE, match, strlen(match), NULL, NULL, NULL);
    result->match_started_s = times[0];
    result->ended_s = times[1];
    result->completed = flags[0];
    result->rated = flags[1];

    const char *uids[MAX_RATED] = {0};
    int count = result->player_count = (int)MIN(json_array_size(players), MAX_RATED);
    for (int i = 0; i < count; i++) {
        uids[i] = unpack_player(database, json_array_get(players, (size_t)i), &result->players[i]);
    }
    if (count > 0) {
        results_save_totals(database, result);
    }
    if (result->rated) {
        rate(database, application->entry->position.index, result, uids);
        results_note_ratings(database, result);
    }
    json_decref(round);
    free(result);
}

const struct entry_kind round_entry = {"round", encode, apply, entry_kind_restore_ratings};

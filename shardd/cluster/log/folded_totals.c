#include "shardd/cluster/log/folded_totals.h"

#include <string.h>

#include "base/text.h"
#include "shardd/records/period.h"
#include "shardd/records/results.h"
#include "shardd/records/rollups/board_key.h"

/* How the keys of a player's counts begin. */
#define YEAR "year:"
#define WEAPON "weapon:"

/* Ratings are written by Jansson, since SQLite's text may lose their last digit. */
#define TOTALS_FORMAT "[f f o]"

/* Far beyond any real one, and far from overflow. */
#define LARGEST_COUNT (INT64_C(1) << 48)

enum {
    WINS,
    FRAGS,
    DEATHS,
    ROUNDS,
    MATCHES,
    TICKS,
    YEAR_COUNTS,

    SHOTS = 0,
    HITS,
    WEAPON_COUNTS,
};

struct totals {
    double mu;
    double sigma;
    json_t *counts; /* NULL for a player who has been erased */
};

static struct totals load(struct database *database, const char *uid)
{
    struct totals totals = {0};
    sqlite3_stmt *row =
        sql_query(database, "SELECT mu, sigma, counts FROM cluster_totals WHERE uid = ?",
                  SQL_VALUES(SQL_TEXT(uid)));
    while (sql_next(database, row)) {
        totals = (struct totals){sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                                 json_loads(sql_column_text(row, 2), 0, NULL)};
    }
    return totals;
}

static void save(struct database *database, const char *uid, int64_t index,
                 const struct totals *totals)
{
    char *counts = json_dumps(totals->counts, JSON_COMPACT | JSON_SORT_KEYS);
    sql_run(database, "INSERT OR REPLACE INTO cluster_totals VALUES (?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_TEXT(uid), SQL_INT(index), SQL_REAL(totals->mu), SQL_REAL(totals->sigma),
                       SQL_TEXT(counts)));
    free(counts);
}

static int64_t count_at(const json_t *counts, const char *key, int which)
{
    int64_t count = json_integer_value(json_array_get(json_object_get(counts, key), (size_t)which));
    return CLAMP(count, -LARGEST_COUNT, LARGEST_COUNT);
}

static void add_counts(json_t *counts, const char *key, const int64_t *amounts, int count)
{
    json_t *sums = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(sums, json_integer(count_at(counts, key, i) + amounts[i]));
    }
    json_object_set_new(counts, key, sums);
}

static void count_player(json_t *counts, const struct logged_round *round, int which)
{
    const struct player_result *player = &round->result->players[which];
    char key[sizeof WEAPON + ASSET_ID_SIZE + sizeof(struct board_key)];
    struct period year = period_at(PERIOD_YEAR, round->result->ended_s);
    TEXT_FORMAT(key, YEAR "%s", board_key_for(year.key, player->is_program).text);
    add_counts(counts, key,
               (int64_t[]){[WINS] = player->won,
                           [FRAGS] = player->frags,
                           [DEATHS] = player->deaths,
                           [ROUNDS] = 1,
                           [MATCHES] = round->is_first_of_match[which],
                           [TICKS] = player->ticks_played},
               YEAR_COUNTS);

    for (int i = 0; i < player->weapon_count; i++) {
        const struct weapon_result *weapon = &player->weapons[i];
        TEXT_FORMAT(key, WEAPON "%s", weapon->id);
        add_counts(counts, key, (int64_t[]){[SHOTS] = weapon->shots, [HITS] = weapon->hits},
                   WEAPON_COUNTS);
    }
}

/* As it was rated when it was applied, from the ratings that its players had then. */
static void rate_again(const struct round_result *result, struct totals *totals)
{
    struct rating ratings[MAX_RATED];
    struct totals *rated[MAX_RATED];
    int count = 0;
    for (int i = 0; i < result->player_count; i++) {
        if (totals[i].counts != NULL && !result->players[i].is_unrated) {
            rated[count] = &totals[i];
            ratings[count++] =
                (struct rating){totals[i].mu, totals[i].sigma, results_team_of(result, i),
                                result->players[i].rank, result->players[i].is_program};
        }
    }

    rating_update(ratings, count);
    for (int i = 0; i < count; i++) {
        rated[i]->mu = ratings[i].mu;
        rated[i]->sigma = ratings[i].sigma;
    }
}

void folded_totals_add(struct database *database, int64_t index, const struct logged_round *round)
{
    struct totals totals[MAX_RATED];
    for (int i = 0; i < round->result->player_count; i++) {
        totals[i] = load(database, round->uids[i]);
    }
    if (round->result->rated) {
        rate_again(round->result, totals);
    }

    for (int i = 0; i < round->result->player_count; i++) {
        if (totals[i].counts != NULL) {
            count_player(totals[i].counts, round, i);
            save(database, round->uids[i], index, &totals[i]);
            json_decref(totals[i].counts);
        }
    }
}

char *folded_totals_pack(struct database *database, int64_t index)
{
    json_t *players = json_object();
    sqlite3_stmt *row =
        sql_query(database, "SELECT uid, mu, sigma, counts FROM cluster_totals WHERE place = ?",
                  SQL_VALUES(SQL_INT(index)));
    while (sql_next(database, row)) {
        json_object_set_new(players, sql_column_text(row, 0),
                            json_pack(TOTALS_FORMAT, sqlite3_column_double(row, 1),
                                      sqlite3_column_double(row, 2),
                                      json_loads(sql_column_text(row, 3), 0, NULL)));
    }

    char *body = json_object_size(players) > 0 ? json_dumps(players, JSON_COMPACT) : NULL;
    json_decref(players);
    return body;
}

static void credit_year(struct database *database, const char *uid, const char *year,
                        const int64_t *gains)
{
    const struct sql_value *values =
        SQL_VALUES(SQL_TEXT(year), SQL_TEXT(uid), SQL_INT(gains[WINS]), SQL_INT(gains[FRAGS]),
                   SQL_INT(gains[DEATHS]), SQL_INT(gains[ROUNDS]), SQL_INT(gains[MATCHES]),
                   SQL_REAL((double)gains[TICKS] / TICKS_PER_S));

#define ADD_GAINS                                                                            \
    " SET wins = wins + ?3, frags = frags + ?4, deaths = deaths + ?5, rounds = rounds + ?6," \
    " matches = matches + ?7, seconds_played = seconds_played + ?8"
    sql_run(database, "UPDATE players" ADD_GAINS " WHERE uid = ?2", values);
    sql_run(database,
            "INSERT INTO player_periods SELECT ?1, id, ?3, ?4, ?5, ?6, ?7, ?8 FROM players"
            " WHERE uid = ?2 ON CONFLICT DO UPDATE" ADD_GAINS,
            values);
}

static void credit_weapon(struct database *database, const char *uid, const char *weapon,
                          const int64_t *gains)
{
    sql_run(
        database,
        "INSERT INTO player_weapons SELECT id, ?2, ?3, ?4 FROM players WHERE uid = ?1"
        " ON CONFLICT DO UPDATE SET shots = shots + ?3, hits = hits + ?4",
        SQL_VALUES(SQL_TEXT(uid), SQL_TEXT(weapon), SQL_INT(gains[SHOTS]), SQL_INT(gains[HITS])));
}

static void credit_player(struct database *database, const char *uid, const struct totals *newer)
{
    struct totals older = load(database, uid);
    const char *key;
    const json_t *unused;
    json_object_foreach (newer->counts, key, unused) {
        int64_t gains[YEAR_COUNTS];
        for (int i = 0; i < YEAR_COUNTS; i++) {
            gains[i] = count_at(newer->counts, key, i) - count_at(older.counts, key, i);
        }

        if (strncmp(key, YEAR, strlen(YEAR)) == 0) {
            credit_year(database, uid, key + strlen(YEAR), gains);
        } else if (strncmp(key, WEAPON, strlen(WEAPON)) == 0) {
            credit_weapon(database, uid, key + strlen(WEAPON), gains);
        }
    }
    json_decref(older.counts);

    const struct sql_value *rating =
        SQL_VALUES(SQL_REAL(newer->mu), SQL_REAL(newer->sigma), SQL_TEXT(uid));
    sql_run(database, "UPDATE cluster_ratings SET mu = ?, sigma = ? WHERE uid = ?", rating);
    sql_run(database, "UPDATE players SET mu = ?, sigma = ? WHERE uid = ?", rating);
}

static void apply(const struct application *application)
{
    struct database *database = application->database;
    int64_t index = application->entry->position.index;
    json_t *players = json_loads(application->entry->body, 0, NULL);
    const char *uid;
    json_t *packed;
    json_object_foreach (players, uid, packed) {
        struct totals totals;
        if (json_unpack(packed, TOTALS_FORMAT, &totals.mu, &totals.sigma, &totals.counts) == 0 &&
            json_is_object(totals.counts)) {
            credit_player(database, uid, &totals);
            save(database, uid, index, &totals);
        }
    }
    json_decref(players);
    entry_kind_blank(database, index);
}

const struct entry_kind totals_entry = {"totals", .apply = apply};

#include "shardd/records/profile.h"

#include "base/text.h"
#include "shardd/records/replay_files.h"
#include "shardd/records/standings.h"

enum {
    FAVOURITE_OF_ROUNDS = 200
};

static void read_ratings(struct database *database, int64_t id, struct player_profile *profile)
{
    sqlite3_stmt *row =
        sql_query(database,
                  "SELECT time, round(rating * 100) FROM (SELECT * FROM rating_changes"
                  " WHERE player = ? ORDER BY time DESC, match DESC, round DESC LIMIT ?)"
                  " ORDER BY time, match, round",
                  SQL_VALUES(SQL_INT(id), SQL_INT(MAX_RATING_POINTS)));
    for (profile->ratings_count = 0; sql_next(database, row);) {
        profile->ratings[profile->ratings_count++] =
            (struct rating_point){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    }
}

static void read_favourite(struct database *database, int64_t id, struct player_profile *profile)
{
    sqlite3_stmt *row =
        sql_query(database,
                  "SELECT vehicle FROM (SELECT * FROM result_details WHERE player = ?"
                  " ORDER BY match DESC, round DESC LIMIT ?)"
                  " GROUP BY vehicle ORDER BY count(*) DESC, max(match) DESC LIMIT 1",
                  SQL_VALUES(SQL_INT(id), SQL_INT(FAVOURITE_OF_ROUNDS)));
    while (sql_next(database, row)) {
        TEXT_COPY(profile->favourite_vehicle, sql_column_text(row, 0));
    }
}

void profile_read(struct database *database, int64_t id, struct player_profile *profile)
{
    profile->found = id != 0;
    profile->first_seen = sql_integer(database, "SELECT first_seen FROM players WHERE id = ?",
                                      SQL_VALUES(SQL_INT(id)));
    standings_read_player(database, id, &profile->record);
    read_ratings(database, id, profile);
    read_favourite(database, id, profile);
    profile->matches_count =
        replay_files_list_matches(database, id, profile->matches, MAX_PROFILE_MATCHES);
}

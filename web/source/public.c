#include "web/source/public.h"

#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/macros.h"
#include "base/text.h"
#include "shardd/records/names/program_mark.h"
#include "shardd/records/standings.h"
#include "shardd/records/war/situation_view.h"
#include "shardd/stats/match_stats.h"
#include "shardd/stats/player_stats.h"
#include "shardd/stats/season_stats.h"
#include "shardd/stats/top.h"

enum {
    MATCHES_SHOWN = 20,
    RATINGS_SHOWN = 200
};

int64_t public_find_player(struct archive *archive, const char *name)
{
    return sql_integer(&archive->database,
                       "SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM player_marks WHERE player = ?1 "
                       "AND mark = 'hidden')",
                       SQL_VALUES(SQL_INT(standings_find(&archive->database, name))));
}

json_t *public_top(struct archive *archive, struct top_query query)
{
    query.limit = MIN(query.limit, PUBLIC_MOST_ROWS);
    query.is_public = true;
    return top_table(&archive->database, &query);
}

json_t *public_player(struct archive *archive, int64_t player)
{
    struct database *database = &archive->database;
    json_t *totals = player_stats_totals(database, player);
    json_object_set_new(totals, "history", player_stats_history(database, player, MATCHES_SHOWN));
    json_object_set_new(totals, "weapons", player_stats_weapons(database, player));
    json_object_set_new(totals, "ratings", player_stats_ratings(database, player, RATINGS_SHOWN));
    return totals;
}

static void drop_path(json_t *match)
{
    json_object_set_new(match, "replay", json_boolean(json_get_text(match, "replay")[0] != '\0'));
}

json_t *public_latest_matches(struct archive *archive, int limit)
{
    size_t index;
    json_t *match;
    json_t *matches = match_stats_latest(&archive->database, limit);
    json_array_foreach (matches, index, match) {
        drop_path(match);
    }
    return matches;
}

json_t *public_match(struct archive *archive, int64_t match, int64_t rounds)
{
    json_t *summary = match_stats_summary(&archive->database, match);
    json_t *results = match_stats_last_results(&archive->database, match, rounds);

    size_t index;
    json_t *result;
    json_t *shown = json_object(); /* by name, which comes again in each round */
    json_array_foreach (results, index, result) {
        const char *name = json_get_text(result, "name");
        if (json_object_get(shown, name) == NULL) {
            json_object_set_new(shown, name, json_boolean(public_find_player(archive, name) != 0));
        }
        if (!json_get_flag(shown, name)) {
            json_object_set_new(result, "name", json_null());
        }
    }
    json_decref(shown);

    drop_path(summary);
    json_object_set_new(summary, "results", results);
    return summary;
}

json_t *public_match_totals(struct archive *archive, int64_t match, int limit)
{
    /* clang-format off */
    static const char query[] =
        "SELECT name, " SQL_IS_PROGRAM("id") " AS program, played AS rounds, won AS wins,"
        " totals.frags, totals.deaths"
        " FROM (SELECT player AS id, count(*) AS played, sum(won) AS won, sum(frags) AS frags,"
        "  sum(deaths) AS deaths FROM results WHERE match = ? GROUP BY +player) AS totals"
        " JOIN players USING (id)"
        " WHERE NOT EXISTS (SELECT 1 FROM player_marks WHERE player = id AND mark = 'hidden')"
        " ORDER BY won DESC, totals.frags DESC, name LIMIT ?";
    /* clang-format on */

    return sql_json(&archive->database, query, SQL_VALUES(SQL_INT(match), SQL_INT(limit)));
}

struct match_id public_replay_id(struct archive *archive, int64_t match)
{
    struct match_id id = {0};
    sqlite3_stmt *row = sql_query(&archive->database, "SELECT uid FROM matches WHERE id = ?",
                                  SQL_VALUES(SQL_INT(match)));
    while (sql_next(&archive->database, row)) {
        if (sqlite3_column_bytes(row, 0) == sizeof id.bytes) {
            memcpy(id.bytes, sqlite3_column_blob(row, 0), sizeof id.bytes);
        }
    }
    return id;
}

/* Returns how many are left. */
static int32_t drop_hidden(struct archive *archive, struct honour *honours, int32_t count)
{
    int32_t kept = 0;
    for (int i = 0; i < count; i++) {
        if (public_find_player(archive, honours[i].name) != 0) {
            honours[kept++] = honours[i];
        }
    }
    return kept;
}

bool public_war(struct archive *archive, const struct survey *survey, struct war_view *view)
{
    const struct campaign *campaign = &archive->catalog->campaign;
    if (!archive->facts.has_war || campaign->region_count == 0) {
        return false;
    }

    int64_t now_s = clock_wall_s();
    struct situation situation;
    TEXT_COPY(situation.campaign, campaign->key);
    situation_read(&archive->database, &situation, now_s);

    *view = (struct war_view){0};
    situation_view_describe(&situation, archive->catalog, now_s, view);
    situation_view_set_clock(view, archive->facts.season_days, now_s);
    view->leaders_count = drop_hidden(archive, view->leaders, view->leaders_count);
    view->last_honours_count = drop_hidden(archive, view->last_honours, view->last_honours_count);
    for (int i = 0; i < view->regions_count; i++) {
        view->regions[i].fighters = survey->fighters[i];
    }
    return true;
}

json_t *public_seasons(struct archive *archive, int limit)
{
    size_t index;
    json_t *season;
    json_t *seasons = season_stats_latest(&archive->database, limit);
    json_array_foreach (seasons, index, season) {
        json_t *names = json_object_get(season, "honours");
        for (size_t i = json_array_size(names); i-- > 0;) {
            if (public_find_player(archive, json_string_value(json_array_get(names, i))) == 0) {
                json_array_remove(names, i);
            }
        }
    }
    return seasons;
}

json_t *public_rooms(const struct archive *archive, const struct survey *survey)
{
    const struct campaign *campaign = &archive->catalog->campaign;
    size_t index;
    json_t *room;
    json_t *rooms = json_deep_copy(survey->rooms);
    json_array_foreach (rooms, index, room) {
        int region = (int)json_get_number(room, "region");
        bool has_region = json_is_integer(json_object_get(room, "region")) &&
                          campaign_has_region(campaign, region);
        json_object_set_new(room, "region",
                            has_region ? json_string(campaign->regions[region].name) : json_null());
    }
    return rooms;
}

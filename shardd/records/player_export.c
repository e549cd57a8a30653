#include "shardd/records/player_export.h"

#include "base/macros.h"

#define ROWS " LIMIT ?2 OFFSET ?3"
#define TARGETS                                                  \
    "SELECT 'name:' || folded FROM players WHERE id = ?1 UNION " \
    "SELECT 'key:' || lower(hex(key)) FROM player_keys WHERE player = ?1"

/* A test checks that each column of each table that refers to a player is named here. Who has
 * reported or ignored them is the other's secret. */
/* clang-format off */
static const struct {
    const char *name;
    const char *query;
    const char *later_table; /* without which the database is too old to have it */
} sections[] = {
    {"player",
     "SELECT id, uid, name, folded, skeleton, " SQL_TIME("first_seen") ", " SQL_TIME("last_seen")
     ", wins, frags, deaths, rounds, matches, seconds_played, options, faction, last_preset, mu,"
     " sigma, rating, admin FROM players WHERE id = ?1" ROWS},
    {"keys",
     "SELECT kind, lower(hex(key)) AS key, " SQL_TIME("added")
     " FROM player_keys WHERE player = ?1" ROWS},
    {"codes",
     "SELECT lower(hex(hash)) AS hash, " SQL_TIME("expires")
     " FROM player_codes WHERE player = ?1" ROWS},
    {"sanctions",
     "SELECT kind, target, reason, " SQL_TIME("made") ", " SQL_TIME("expires")
     " FROM sanctions WHERE target IN (" TARGETS ")" ROWS},
    {"weapons", "SELECT weapon, shots, hits FROM player_weapons WHERE player = ?1" ROWS},
    {"periods",
     "SELECT period, wins, frags, deaths, rounds, matches, seconds_played"
     " FROM player_periods WHERE player = ?1 ORDER BY period" ROWS},
    {"replay_names",
     "SELECT lower(hex(replay)) AS replay, place FROM replay_names WHERE player = ?1" ROWS},
    {"results",
     "SELECT match, round, mode, theatre, " SQL_TIME("ended") ", side, rank, won, left_early, frags,"
     " deaths, seconds FROM (SELECT * FROM results WHERE player = ?1 ORDER BY match, round" ROWS ")"
     " JOIN rounds USING (match, round) JOIN matches ON id = match"},
    {"skeletons", "SELECT skeleton FROM player_skeletons WHERE player = ?1" ROWS,
     "player_skeletons"},
    {"sanction_keys",
     "SELECT kind, target, keys FROM sanction_keys WHERE kind IN ('ban', 'mute')"
     " AND target IN (" TARGETS ")" ROWS,
     "sanction_keys"},
    {"relations",
     "SELECT name AS other, kind, " SQL_TIME("made")
     " FROM relations JOIN players ON id = other WHERE player = ?1" ROWS,
     "relations"},
    {"friend_of",
     "SELECT name, " SQL_TIME("made")
     " FROM relations JOIN players ON id = player WHERE other = ?1 AND kind = 'friend'" ROWS,
     "relations"},
    {"marks", "SELECT mark FROM player_marks WHERE player = ?1" ROWS, "player_marks"},
    {"addresses", "SELECT hash, " SQL_TIME("seen") " FROM player_addresses WHERE player = ?1" ROWS,
     "player_addresses"},
    {"reports",
     "SELECT reports.id, reports.uid, " SQL_TIME("made") ", name AS target, reason, match, shard, "
     SQL_TIME("resolved") ", told FROM reports JOIN players ON players.id = target"
     " LEFT JOIN report_outcomes ON report = reports.uid WHERE reports.reporter = ?1" ROWS,
     "reports"},
    {"reported",
     "SELECT id, " SQL_TIME("made") ", reason, match, " SQL_TIME("resolved") ", note FROM reports"
     " LEFT JOIN report_outcomes ON report = uid WHERE target = ?1" ROWS,
     "reports"},
    {"report_lines",
     "SELECT report, place, " SQL_TIME("time") ", channel, text FROM report_lines"
     " WHERE sender = ?1" ROWS,
     "report_lines"},
    {"audit",
     "SELECT id, uid, " SQL_TIME("time") ", iif(moderator = ?1, actor, NULL) AS actor, command,"
     " arguments FROM audit WHERE moderator = ?1 OR about = ?1 ORDER BY id" ROWS,
     "audit"},
    {"rating_changes",
     "SELECT " SQL_TIME("time") ", match, round, rating FROM rating_changes WHERE player = ?1" ROWS,
     "rating_changes"},
    {"result_details",
     "SELECT match, round, vehicle, seat, faction FROM result_details WHERE player = ?1" ROWS,
     "round_details"},
    {"visits",
     "SELECT " SQL_TIME("started") ", tag, way, " SQL_TIME("seen") ", is_over, online_at_start,"
     " online_when_seen FROM visits WHERE player = ?1" ROWS,
     "visits"},
    {"checkpoint_seats", "SELECT room FROM checkpoint_seats WHERE player = ?1" ROWS,
     "checkpoint_seats"},
    {"events",
     "SELECT id, " SQL_TIME("time") ", type, key, room, details, " SQL_TIME("post_by")
     " FROM events WHERE player = ?1" ROWS,
     "events"},
    {"war_allegiances",
     "SELECT season, side, " SQL_TIME("fought") " FROM war_allegiances WHERE player = ?1" ROWS,
     "war_allegiances"},
    {"war_merits", "SELECT season, side, battles, merit FROM war_merits WHERE player = ?1" ROWS,
     "war_merits"},
    {"war_deeds", "SELECT move, season, side, merit FROM war_deeds WHERE player = ?1" ROWS,
     "war_deeds"},
    {"rosters",
     "SELECT room, rosters.name, side FROM rosters JOIN players USING (folded) WHERE id = ?1" ROWS,
     "rosters"},
};
/* clang-format on */

json_t *player_export_read_part(struct database *database, int64_t id, int section,
                                int64_t first_row, int most_rows)
{
    if (section >= COUNT_OF(sections)) {
        return NULL;
    }

    const char *table = sections[section].later_table;
    if (table != NULL && !sql_has_table(database, table)) {
        return json_pack("{s[]}", sections[section].name);
    }

    json_t *rows = sql_json(database, sections[section].query,
                            SQL_VALUES(SQL_INT(id), SQL_INT(most_rows), SQL_INT(first_row)));
    return json_pack("{so}", sections[section].name, rows);
}

json_t *player_export_read(struct database *database, int64_t id)
{
    json_t *whole = json_object();
    for (int i = 0; i < COUNT_OF(sections); i++) {
        json_object_update_new(whole, player_export_read_part(database, id, i, 0, -1));
    }
    return whole;
}

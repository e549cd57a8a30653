#include "shardd/records/conduct/reports.h"

#include "base/clock.h"
#include "base/json.h"
#include "proto/chat.h"
#include "shardd/records/names/program_mark.h"

#define IS_OPEN "reports.uid NOT IN (SELECT report FROM report_outcomes)"
#define KIN_OF(account)                                                 \
    "SELECT " account " AS player UNION SELECT player FROM player_keys" \
    " WHERE key IN (SELECT key FROM player_keys WHERE player = " account ")"
#define IS_FOR_READER "target NOT IN (" KIN_OF("?1") ")"
#define NAME_OF(column) "(SELECT name FROM players WHERE id = reports." column ") AS " column
#define SUMMARY                                     \
    "SELECT id, " NAME_OF("reporter") ", " NAME_OF( \
        "target") ", reason,"                       \
                  " strftime('%Y-%m-%dT%H:%M:%SZ', made, 'unixepoch') AS time"

static int64_t count_since(struct database *database, const struct report *report, int64_t age_s)
{
    return sql_integer(database, "SELECT count(*) FROM reports WHERE reporter = ? AND made > ?",
                       SQL_VALUES(SQL_INT(report->reporter), SQL_INT(report->made_s - age_s)));
}

enum report_verdict reports_check(struct database *database, const struct report *report)
{
    if (sql_integer(database,
                    "SELECT 1 FROM reports WHERE reporter = ? AND target = ? AND made > ?"
                    " AND " IS_OPEN,
                    SQL_VALUES(SQL_INT(report->reporter), SQL_INT(report->target),
                               SQL_INT(report->made_s - REPORT_AGAIN_AFTER_S))) != 0) {
        return REPORT_REPEATED;
    }
    if (count_since(database, report, S_PER_HOUR) >= MAX_REPORTS_AN_HOUR ||
        count_since(database, report, S_PER_DAY) >= MAX_REPORTS_A_DAY) {
        return REPORT_TOO_SOON;
    }
    return reports_count_open(database, 0) < MAX_REPORTS ? REPORT_WELCOME : REPORT_TOO_MANY;
}

/* A line is left out if its sender has been erased, even if someone else has the name by now. */
static void add_line(struct database *database, int64_t id, int place, const struct chat_line *line)
{
    char folded[NAME_KEY_SIZE] = "";
    name_fold(folded, line->sender);
    sql_run(database,
            "INSERT INTO report_lines SELECT reports.uid, ?2, ?3, players.id, ?5, ?6"
            " FROM reports, players WHERE reports.id = ?1 AND folded = ?4 AND first_seen <= ?3",
            SQL_VALUES(SQL_INT(id), SQL_INT(place), SQL_INT(line->time), SQL_TEXT(folded),
                       SQL_TEXT(chat_channel_name(line->channel)), SQL_TEXT(line->text)));
}

void reports_add(struct database *database, const struct report *report)
{
    int64_t id = sql_integer(
        database,
        "INSERT INTO reports (made, reporter, target, reason, shard, match)"
        " SELECT ?1, ?2, ?3, ?4, nullif(?5, ''), coalesce(nullif(?6, ''),"
        "  (SELECT lower(hex(matches.uid)) FROM (SELECT match, round FROM results"
        "   WHERE player = ?2 ORDER BY match DESC LIMIT 100) JOIN results USING (match, round)"
        "   JOIN rounds USING (match, round) JOIN matches ON matches.id = match"
        "   WHERE player = ?3 AND ended > ?1 - ?7 ORDER BY ended DESC LIMIT 1))"
        " FROM players WHERE id = ?2 RETURNING id",
        SQL_VALUES(SQL_INT(report->made_s), SQL_INT(report->reporter), SQL_INT(report->target),
                   SQL_TEXT(report->reason), SQL_TEXT(report->shard), SQL_TEXT(report->match),
                   SQL_INT(S_PER_HOUR)));
    for (int i = 0; i < report->line_count; i++) {
        add_line(database, id, i, &report->lines[i]);
    }
}

json_t *reports_read_open(struct database *database, int64_t after_id, int64_t reader)
{
    return sql_json(database,
                    SUMMARY " FROM reports WHERE id > ?2 AND " IS_OPEN " AND " IS_FOR_READER
                            " ORDER BY id",
                    SQL_VALUES(SQL_INT(reader), SQL_INT(after_id)));
}

json_t *reports_read_accused(struct database *database, int64_t id)
{
    return sql_json(database, KIN_OF("(SELECT target FROM reports WHERE id = ?1)"),
                    SQL_VALUES(SQL_INT(id)));
}

/* SQL has only numbers for it. */
static void make_program_a_flag(json_t *row)
{
    json_object_set_new(row, "program", json_boolean(json_get_number(row, "program") != 0));
}

json_t *reports_read(struct database *database, int64_t id)
{
    /* clang-format off */
    static const char summary_query[] =
        SUMMARY ", match, shard, " SQL_TIME("resolved") ", note,"
        SQL_IS_PROGRAM("reports.target") " AS program"
        " FROM reports LEFT JOIN report_outcomes ON report = uid WHERE id = ?";
    static const char chat_query[] =
        "SELECT " SQL_TIME("time") ", name AS sender, text, channel,"
        SQL_IS_PROGRAM("sender") " AS program FROM reports"
        " JOIN report_lines ON report = reports.uid JOIN players ON players.id = sender"
        " WHERE reports.id = ? ORDER BY place";
    /* clang-format on */

    const struct sql_value *values = SQL_VALUES(SQL_INT(id));
    json_t *rows = sql_json(database, summary_query, values);
    json_t *report = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    make_program_a_flag(report);

    json_t *chat = sql_json(database, chat_query, values);
    for (size_t i = 0; i < json_array_size(chat); i++) {
        make_program_a_flag(json_array_get(chat, i));
    }
    json_object_set_new(report, "chat", chat);
    return report;
}

int64_t reports_count_open(struct database *database, int64_t reader)
{
    return sql_integer(database,
                       "SELECT count(*) FROM reports WHERE " IS_FOR_READER " AND " IS_OPEN,
                       SQL_VALUES(SQL_INT(reader)));
}

int64_t reports_last_id(struct database *database)
{
    return sql_integer(database, "SELECT max(id) FROM reports", NULL);
}

struct report_parties reports_read_parties(struct database *database, int64_t id, int64_t reader)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(reader), SQL_INT(id));
    return (struct report_parties){
        sql_integer(database, "SELECT reporter FROM reports WHERE id = ?2 AND " IS_FOR_READER,
                    values),
        sql_integer(database, "SELECT target FROM reports WHERE id = ?2 AND " IS_FOR_READER,
                    values)};
}

bool reports_resolve(struct database *database, int64_t id, const char *note, int64_t now_s)
{
    return sql_run(database,
                   "INSERT INTO report_outcomes (report, reporter, resolved, note)"
                   " SELECT uid, reporter, ?, ? FROM reports WHERE id = ? AND " IS_OPEN,
                   SQL_VALUES(SQL_INT(now_s), SQL_TEXT(note), SQL_INT(id))) > 0;
}

json_t *reports_read_untold(struct database *database, int64_t reporter)
{
    static const char query[] = "SELECT id, " NAME_OF(
        "target") " FROM report_outcomes outcomes JOIN reports ON uid = report"
                  " WHERE outcomes.reporter = ? AND NOT told ORDER BY id LIMIT ?";
    return sql_json(database, query, SQL_VALUES(SQL_INT(reporter), SQL_INT(MAX_REPORTS_A_DAY)));
}

void reports_note_told(struct database *database, int64_t id)
{
    sql_run(database,
            "UPDATE report_outcomes SET told = 1"
            " WHERE report = (SELECT uid FROM reports WHERE id = ?) AND NOT told",
            SQL_VALUES(SQL_INT(id)));
}

bool reports_cite_match(struct database *database, const char *match)
{
    return sql_integer(database, "SELECT 1 FROM reports WHERE match = ? AND " IS_OPEN " LIMIT 1",
                       SQL_VALUES(SQL_TEXT(match))) != 0;
}

bool reports_exist_before(struct database *database, int64_t before_s)
{
    return sql_integer(database, "SELECT 1 FROM reports WHERE made < ? LIMIT 1",
                       SQL_VALUES(SQL_INT(before_s))) != 0;
}

void reports_expire(struct database *database, int64_t before_s, int most)
{
    sql_run(database,
            "DELETE FROM reports WHERE id IN (SELECT id FROM reports WHERE made < ? LIMIT ?)",
            SQL_VALUES(SQL_INT(before_s), SQL_INT(most)));
}

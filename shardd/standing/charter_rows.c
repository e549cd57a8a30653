#include "shardd/standing/charter_rows.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"

struct charter_job {
    struct job job;
    struct name room;
    int64_t past_s;
    int64_t next_s;
};

/* A key that another version wrote, or didn't, leaves the default. */
static void unpack_settings(const char *text, struct room_settings *settings)
{
    json_t *packed = json_loads(text, 0, NULL);
    setting_apply_defaults(&room_settings_table, settings);
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        struct error ignored;
        setting_parse(row, settings, json_get_text(packed, row->key), &ignored);
    }
    json_decref(packed);
}

/* To be freed. */
static char *pack_settings(const struct room_settings *settings)
{
    json_t *packed = json_object();
    for (int i = 0; i < room_settings_table.count; i++) {
        char value[SETTING_TEXT_SIZE];
        setting_format(&room_settings_table.rows[i], settings, value);
        json_object_set_new(packed, room_settings_table.rows[i].key, json_string(value));
    }

    char *text = json_dumps(packed, JSON_COMPACT);
    json_decref(packed);
    return text;
}

static void read_roster(struct database *database, struct charter *charter)
{
    sqlite3_stmt *row = sql_query(
        database, "SELECT folded, name, side FROM rosters WHERE room = ? ORDER BY rowid LIMIT ?",
        SQL_VALUES(SQL_TEXT(charter->name.folded), SQL_INT(MAX_ROSTER)));
    while (sql_next(database, row)) {
        struct listed_player *entry = &charter->roster.all[charter->roster.count++];
        TEXT_COPY(entry->name.folded, sql_column_text(row, 0));
        TEXT_COPY(entry->name.shown, sql_column_text(row, 1));
        entry->side = CLAMP(sqlite3_column_int(row, 2), 0, TEAM_SIDES) - 1;
    }
}

void charter_rows_read(struct database *database, struct charters *charters)
{
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT folded, name, settings, bots, region, has_roster, starts,"
                                  " weekly_since, zone FROM standing_rooms ORDER BY id LIMIT ?",
                                  SQL_VALUES(SQL_INT(MAX_CHARTERS)));
    while (sql_next(database, row)) {
        struct charter *charter = ARRAY_APPEND(charters);
        TEXT_COPY(charter->name.folded, sql_column_text(row, 0));
        TEXT_COPY(charter->name.shown, sql_column_text(row, 1));
        unpack_settings(sql_column_text(row, 2), &charter->rules.settings);
        charter->rules.has_bots = sqlite3_column_int(row, 3) != 0;
        TEXT_COPY(charter->rules.region, sql_column_text(row, 4));
        charter->roster.is_set = sqlite3_column_int(row, 5) != 0;
        charter->timetable.starts_s = sqlite3_column_int64(row, 6);
        charter->timetable.weekly_since_s = sqlite3_column_int64(row, 7);
        TEXT_COPY(charter->timetable.zone, sql_column_text(row, 8));
        read_roster(database, charter);
    }
}

bool charter_rows_write_rules(struct database *database, const struct charter *charter)
{
    if (sql_integer(database, "SELECT count(*) FROM standing_rooms WHERE folded != ?",
                    SQL_VALUES(SQL_TEXT(charter->name.folded))) >= MAX_CHARTERS) {
        return false;
    }

    char *settings = pack_settings(&charter->rules.settings);
    sql_run(database,
            "INSERT INTO standing_rooms (folded, name, settings, bots, region)"
            " VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (folded) DO UPDATE SET settings = ?3, bots = ?4, region = ?5",
            SQL_VALUES(SQL_TEXT(charter->name.folded), SQL_TEXT(charter->name.shown),
                       SQL_TEXT(settings), SQL_INT(charter->rules.has_bots),
                       SQL_TEXT(charter->rules.region)));
    free(settings);
    return true;
}

bool charter_rows_write_roster(struct database *database, const struct charter *charter)
{
    const char *room = charter->name.folded;
    if (sql_run(database, "UPDATE standing_rooms SET has_roster = ? WHERE folded = ?",
                SQL_VALUES(SQL_INT(charter->roster.is_set), SQL_TEXT(room))) == 0) {
        return false;
    }

    sql_run(database, "DELETE FROM rosters WHERE room = ?", SQL_VALUES(SQL_TEXT(room)));
    for (int i = 0; i < charter->roster.count; i++) {
        const struct listed_player *entry = &charter->roster.all[i];
        sql_run(database, "INSERT INTO rosters VALUES (?, ?, ?, nullif(?, 0))",
                SQL_VALUES(SQL_TEXT(room), SQL_TEXT(entry->name.folded),
                           SQL_TEXT(entry->name.shown), SQL_INT(entry->side + 1)));
    }
    return true;
}

bool charter_rows_write_timetable(struct database *database, const struct charter *charter)
{
    const struct timetable *timetable = &charter->timetable;
    return sql_run(
               database,
               "UPDATE standing_rooms SET starts = ?, weekly_since = ?, zone = ? WHERE folded = ?",
               SQL_VALUES(SQL_INT(timetable->starts_s), SQL_INT(timetable->weekly_since_s),
                          SQL_TEXT(timetable->zone), SQL_TEXT(charter->name.folded))) > 0;
}

static enum job_progress write_removal(struct job *job, struct database *database, bool writable)
{
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    sql_run(database, "DELETE FROM standing_rooms WHERE folded = ?",
            SQL_VALUES(SQL_TEXT(CONTAINER_OF(job, struct charter_job, job)->room.folded)));
    return JOB_FINISHED;
}

void charter_rows_post_removal(struct store *store, const struct charter *charter)
{
    struct charter_job removal = {{.run = write_removal, .gives_up_ms = NEVER_MS}, charter->name};
    STORE_SUBMIT_COPY(store, &removal);
}

static enum job_progress write_next_start(struct job *job, struct database *database, bool writable)
{
    const struct charter_job *next = CONTAINER_OF(job, struct charter_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    sql_run(database, "UPDATE standing_rooms SET starts = ? WHERE folded = ? AND starts = ?",
            SQL_VALUES(SQL_INT(next->next_s), SQL_TEXT(next->room.folded), SQL_INT(next->past_s)));
    return JOB_FINISHED;
}

void charter_rows_post_next_start(struct store *store, const struct charter *charter,
                                  int64_t past_s)
{
    struct charter_job next = {{.run = write_next_start, .gives_up_ms = NEVER_MS},
                               charter->name,
                               past_s,
                               charter->timetable.starts_s};
    STORE_SUBMIT_COPY(store, &next);
}

#include "shardd/records/published/event_rows.h"

#include <string.h>

#include "base/json.h"

void event_set_details(struct shard_event *event, json_t *details)
{
    size_t size = json_dumpb(details, event->details, sizeof event->details - 1, JSON_COMPACT);
    if (size == 0 || size >= sizeof event->details) {
        size = strlen("{}");
        memcpy(event->details, "{}", size);
    }
    event->details[size] = '\0';
    json_decref(details);
}

/* A repeat uses up no id, so a gap in them always means that events were dropped. */
void event_rows_add(struct database *database, const struct shard_event *event)
{
    sql_run(
        database,
        "INSERT INTO events (time, type, key, player, room, details, post_by)"
        " SELECT ?1, ?2, nullif(?3, ''), (SELECT id FROM players WHERE id = ?4),"
        " iif(EXISTS (SELECT 1 FROM events WHERE key = ?8 AND room IS NULL), NULL, nullif(?5, '')),"
        " ?6, nullif(?7, 0) WHERE NOT EXISTS (SELECT 1 FROM events WHERE key = ?3)",
        SQL_VALUES(SQL_INT(event->time_s), SQL_TEXT(event->type), SQL_TEXT(event->key),
                   SQL_INT(event->player), SQL_TEXT(event->room), SQL_TEXT(event->details),
                   SQL_INT(event->post_by_s), SQL_TEXT(event->follows)));
}

void event_rows_note_posted(struct database *database, int64_t id)
{
    sql_run(database, "UPDATE events SET post_by = NULL WHERE id = ?", SQL_VALUES(SQL_INT(id)));
}

void event_rows_make_anonymous(struct database *database, int64_t player)
{
    sql_run(
        database,
        "UPDATE events SET room = NULL"
        " WHERE player = ?1 OR instr(lower(room), (SELECT lower(name) FROM players WHERE id = ?1))",
        SQL_VALUES(SQL_INT(player)));
}

/* Names are looked up now, so that they follow a rename and an erasure. */
static void fill_in(struct database *database, json_t *event)
{
    json_t *details = json_loads(json_get_text(event, "details"), 0, NULL);
    json_object_del(event, "details");
    json_object_update_new(event, details);

    if (json_object_get(event, "report") != NULL) {
        json_t *rows = sql_json(database,
                                "SELECT (SELECT name FROM players WHERE id = reporter) AS reporter,"
                                " (SELECT name FROM players WHERE id = target) AS target, reason"
                                " FROM (SELECT ? AS id) LEFT JOIN reports USING (id)",
                                SQL_VALUES(SQL_INT(json_get_number(event, "report"))));
        json_object_update(event, json_array_get(rows, 0));
        json_decref(rows);
    }
}

json_t *event_rows_read(struct database *database, int64_t after_id, int most)
{
    /* clang-format off */
    static const char query[] =
        "SELECT events.id, " SQL_TIME("time") ", type, name AS player, room, details FROM events"
        " LEFT JOIN players ON players.id = player WHERE events.id > ? ORDER BY events.id LIMIT ?";
    /* clang-format on */
    size_t index;
    json_t *event;
    json_t *events = sql_json(database, query, SQL_VALUES(SQL_INT(after_id), SQL_INT(most)));
    json_array_foreach (events, index, event) {
        fill_in(database, event);
    }
    return events;
}

json_t *event_rows_read_next_to_post(struct database *database, int64_t after_id, int64_t now_s)
{
    int64_t id =
        sql_integer(database,
                    "SELECT min(id) FROM (SELECT id FROM events INDEXED BY events_to_post"
                    " WHERE post_by > ? AND id > ? ORDER BY id DESC LIMIT ?)",
                    SQL_VALUES(SQL_INT(now_s), SQL_INT(after_id), SQL_INT(MAX_EVENTS_TO_POST)));
    if (id == 0) {
        return NULL;
    }

    json_t *events = event_rows_read(database, id - 1, 1);
    json_t *event = json_incref(json_array_get(events, 0));
    json_decref(events);
    if (sql_integer(database,
                    "SELECT 1 FROM events JOIN player_marks USING (player)"
                    " WHERE id = ? AND mark = 'hidden'",
                    SQL_VALUES(SQL_INT(id))) != 0) {
        json_object_del(event, "player");
        json_object_del(event, "room");
    }
    return event;
}

int64_t event_rows_time_of(struct database *database, int64_t id)
{
    return sql_integer(database, "SELECT time FROM events WHERE id = ?", SQL_VALUES(SQL_INT(id)));
}

int64_t event_rows_last_id(struct database *database)
{
    return sql_integer(database, "SELECT max(id) FROM events", NULL);
}

#include "shardd/cluster/log/war_entries.h"

#include "base/json.h"
#include "base/macros.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/records/war/moves.h"
#include "shardd/records/war/season_id.h"

enum {
    MERITS_KEPT = 100 /* of a folded season */
};

/* A subject is this and a season's id. */
#define PREFIX "war:"

static void encode(struct database *database, const struct change *change)
{
    sql_run(database,
            OUTBOX_ADD("war move") "'" PREFIX "' || campaign || '/' || (move ->> 'season'),"
                                   " json_set(move, '$.fighters', json((SELECT "
                                   "json_group_array(json_array(uid, side))"
                                   "  FROM war_deeds JOIN players ON players.id = player WHERE "
                                   "war_deeds.move = ?1)))"
                                   " FROM war_moves WHERE id = ?1",
            SQL_VALUES(SQL_INT(change->move)));
}

static void unpack_fighters(struct database *database, const json_t *fighters,
                            struct move_record *record)
{
    record->fighter_count = (int)MIN(json_array_size(fighters), MAX_ROOM_MEMBERS);
    for (int i = 0; i < record->fighter_count; i++) {
        const char *uid = "";
        json_unpack(json_array_get(fighters, (size_t)i), "[si]", &uid, &record->fighters[i].side);
        record->fighters[i].account = sql_integer(database, "SELECT id FROM players WHERE uid = ?",
                                                  SQL_VALUES(SQL_TEXT(uid)));
    }
}

static void apply_move(const struct application *application)
{
    struct database *database = application->database;
    json_t *packed = json_loads(application->entry->body, 0, NULL);
    struct move_record record;
    if (move_record_unpack(packed, &record)) {
        unpack_fighters(database, json_object_get(packed, "fighters"), &record);
        moves_take_back(database, INT64_MAX);
        moves_make(database, &record, application->entry->position.index);
        application->news->has_war = true;
    }
    json_decref(packed);
}

/* A season's last move stands for all before it. */
static void fold_move(struct database *database, const struct entry *entry)
{
    const struct sql_value *values =
        SQL_VALUES(SQL_INT(entry->position.index), SQL_TEXT(entry->subject), SQL_INT(MERITS_KEPT));
    int replaced = sql_run(
        database,
        "UPDATE cluster_log SET kind = 'war season', body = json_set(move, '$.map', json(map),"
        " '$.merits', json((SELECT json_group_array(json_array(uid, side, battles, merit)) FROM"
        "  (SELECT uid, side, battles, merit FROM war_merits JOIN players ON id = player"
        "   WHERE season = substr(?2, length('" PREFIX "') + 1)"
        "   ORDER BY merit DESC, uid LIMIT ?3))))"
        " FROM war_moves WHERE cluster_log.place = ?1 AND war_moves.place = ?1 AND is_last",
        values);

    if (replaced > 0) {
        entry_kind_blank_subject(database, entry->subject, entry->position.index - 1);
    } else if (sql_integer(database, "SELECT 1 FROM war_moves WHERE place = ?",
                           SQL_VALUES(SQL_INT(entry->position.index))) == 0) {
        entry_kind_blank(database, entry->position.index); /* it came too late */
    }
}

static void apply_season(const struct application *application)
{
    struct database *database = application->database;
    json_t *packed = json_loads(application->entry->body, 0, NULL);
    struct move_record record;
    struct war_map map;
    if (move_record_unpack(packed, &record) &&
        move_record_unpack_map(json_object_get(packed, "map"), &map)) {
        struct season_id season = season_id_of(record.campaign, map.season);
        moves_take_back(database, INT64_MAX);
        moves_add(database, &record, &map, application->entry->position.index);
        sql_run(database,
                "INSERT OR REPLACE INTO war_merits"
                " SELECT players.id, ?1, value ->> 1, value ->> 2, value ->> 3"
                " FROM json_each(?2, '$.merits') JOIN players ON uid = value ->> 0",
                SQL_VALUES(SQL_TEXT(season.text), SQL_TEXT(application->entry->body)));
        application->news->has_war = true;
    }
    json_decref(packed);
}

static void fold_season(struct database *database, const struct entry *entry)
{
    entry_kind_blank_subject(database, entry->subject, entry->position.index - 1);
}

const struct entry_kind war_move_entry = {"war move",        encode,
                                          apply_move,        moves_take_back,
                                          .fold = fold_move, .is_beyond_first_release = true};
const struct entry_kind season_entry = {"war season", .apply = apply_season, .fold = fold_season,
                                        .is_beyond_first_release = true};

#include "shardd/records/war/moves.h"

#include <stdlib.h>

#include "shardd/records/war/merits.h"
#include "shardd/records/war/move_events.h"

static struct war_map read_map(struct database *database, const char *query,
                               const struct sql_value *values)
{
    struct war_map map = {0};
    sqlite3_stmt *row = sql_query(database, query, values);
    while (sql_next(database, row)) {
        json_t *packed = json_loads(sql_column_text(row, 0), 0, NULL);
        if (!move_record_unpack_map(packed, &map)) {
            map = (struct war_map){0};
        }
        json_decref(packed);
    }
    return map;
}

struct war_map moves_read_map(struct database *database, const char *campaign)
{
    return read_map(database,
                    "SELECT map FROM war_moves WHERE campaign = ? ORDER BY id DESC LIMIT 1",
                    SQL_VALUES(SQL_TEXT(campaign)));
}

struct war_map moves_read_map_at(struct database *database, const char *campaign, int64_t time_s)
{
    return read_map(database,
                    "SELECT map FROM war_moves WHERE campaign = ? AND time <= ?"
                    " ORDER BY time DESC, id DESC LIMIT 1",
                    SQL_VALUES(SQL_TEXT(campaign), SQL_INT(time_s)));
}

struct war_map moves_read_last_ending(struct database *database, const char *campaign)
{
    return read_map(database,
                    "SELECT map FROM war_moves INDEXED BY moves_that_end"
                    " WHERE campaign = ? AND is_last ORDER BY id DESC LIMIT 1",
                    SQL_VALUES(SQL_TEXT(campaign)));
}

/* Takes the JSON over. The caller frees the text. */
static char *dump(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text;
}

int64_t moves_add(struct database *database, const struct move_record *record,
                  const struct war_map *map, int64_t place)
{
    char *move_text = dump(move_record_pack(record));
    char *map_text = dump(move_record_pack_map(map));
    int64_t id = sql_integer(
        database, "INSERT INTO war_moves VALUES (NULL, nullif(?, 0), ?, ?, ?, ?, ?) RETURNING id",
        SQL_VALUES(SQL_INT(place), SQL_TEXT(record->campaign), SQL_INT(record->move.time_s),
                   SQL_INT(map->is_over), SQL_TEXT(move_text), SQL_TEXT(map_text)));
    free(move_text);
    free(map_text);
    return id;
}

struct move_outcome moves_make(struct database *database, const struct move_record *record,
                               int64_t place)
{
    const struct war_move *move = &record->move;
    struct war_map map = moves_read_map(database, record->campaign);
    struct war_map before;
    enum war_effect effect = war_map_apply(&map, move, &before);
    if (effect == WAR_TOO_LATE) {
        return (struct move_outcome){.effect = effect};
    }

    move_events_add(database, record, &map, effect, place == NO_PLACE);

    int64_t id = moves_add(database, record, &map, place);
    struct season_id season = season_id_of(record->campaign, map.season);
    for (int i = 0; i < record->fighter_count; i++) {
        const struct fighter *fighter = &record->fighters[i];
        int32_t gain = fighter->side == move->winner ? war_map_gain(&before, move) : 0;
        merits_award(database, id, &season, fighter->account, fighter->side, 1 + gain);
    }
    return (struct move_outcome){id, effect, before.holds[move->region], map.holds[move->region]};
}

void moves_take_back(struct database *database, int64_t first_place)
{
    static const char query[] = "SELECT id FROM war_moves WHERE place IS NULL"
                                " UNION ALL SELECT id FROM war_moves WHERE place >= ? LIMIT 1";
    for (int64_t id; (id = sql_integer(database, query, SQL_VALUES(SQL_INT(first_place)))) != 0;) {
        merits_take_back(database, id);
        sql_run(database, "DELETE FROM war_moves WHERE id = ?", SQL_VALUES(SQL_INT(id)));
    }
}

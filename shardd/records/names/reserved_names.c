#include "shardd/records/names/reserved_names.h"

#include <string.h>

#include "base/macros.h"
#include "shardd/records/names/lookalikes.h"

/* Whoever had one of these could pass for the shard or its staff. */
static const char *const built_in[] = {
    "shard", "admin", "admins", "administrator", "moderator", "server", "system", "hulldown",
};

static bool is_built_in(const struct skeletons *own)
{
    for (int i = 0; i < COUNT_OF(built_in); i++) {
        char skeleton[NAME_KEY_SIZE];
        lookalikes_skeleton(built_in[i], skeleton);
        if (strcmp(own->of_typed, skeleton) == 0 || strcmp(own->of_folded, skeleton) == 0) {
            return true;
        }
    }
    return false;
}

bool reserved_names_cover(struct database *database, const struct name *name)
{
    struct skeletons own = lookalikes_skeletons_of(name->shown);
    return is_built_in(&own) ||
           sql_integer(database,
                       "SELECT 1 FROM reserved_names WHERE skeleton IN (?, ?) OR folded = ?",
                       SQL_VALUES(SQL_TEXT(own.of_typed), SQL_TEXT(own.of_folded),
                                  SQL_TEXT(name->folded))) != 0;
}

bool reserved_names_add(struct database *database, const struct name *name)
{
    if (sql_integer(database, "SELECT count(DISTINCT folded) FROM reserved_names", NULL) >=
        MAX_RESERVED_NAMES) {
        return false;
    }

    struct skeletons own = lookalikes_skeletons_of(name->shown);
    sql_run(database,
            "INSERT INTO reserved_names VALUES (?1, ?2, ?4), (?1, ?3, ?4) ON CONFLICT DO NOTHING",
            SQL_VALUES(SQL_TEXT(name->folded), SQL_TEXT(own.of_typed), SQL_TEXT(own.of_folded),
                       SQL_TEXT(name->shown)));
    return true;
}

bool reserved_names_remove(struct database *database, const struct name *name)
{
    return sql_run(database, "DELETE FROM reserved_names WHERE folded = ?",
                   SQL_VALUES(SQL_TEXT(name->folded))) > 0;
}

json_t *reserved_names_read(struct database *database)
{
    json_t *names = json_array();
    for (int i = 0; i < COUNT_OF(built_in); i++) {
        json_array_append_new(names, json_pack("{ss sb}", "name", built_in[i], "built_in", true));
    }

    sqlite3_stmt *row = sql_query(
        database, "SELECT min(name) FROM reserved_names GROUP BY folded ORDER BY folded", NULL);
    while (sql_next(database, row)) {
        json_array_append_new(
            names, json_pack("{ss sb}", "name", sql_column_text(row, 0), "built_in", false));
    }
    return names;
}

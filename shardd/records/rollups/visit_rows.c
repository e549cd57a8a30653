#include "shardd/records/rollups/visit_rows.h"

static const char *const way_names[WAY_IN_COUNT] = {
    [WAY_UNKNOWN] = "unknown", [WAY_NATIVE] = "native",   [WAY_TERMINAL] = "terminal",
    [WAY_WINDOW] = "window",   [WAY_PROGRAM] = "program", [WAY_SSH] = "ssh",
    [WAY_WEB] = "web",
};

/* A player who has just been erased has no row to select. */
void visit_rows_write(struct database *database, int64_t player, const struct visit_row *visit)
{
    sql_run(database,
            "INSERT INTO visits SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM players WHERE id = ?1"
            " ON CONFLICT DO UPDATE SET seen = ?5, is_over = ?6, online_when_seen = ?8",
            SQL_VALUES(SQL_INT(player), SQL_INT(visit->started_s), SQL_INT(visit->tag),
                       SQL_TEXT(way_names[visit->way]), SQL_INT(visit->seen_s),
                       SQL_INT(visit->is_over), SQL_INT(visit->online_at_start),
                       SQL_INT(visit->online_when_seen)));
}

#include "shardd/records/renaming.h"

#include "base/text.h"
#include "shardd/records/change.h"
#include "shardd/records/invitations.h"
#include "shardd/records/names/lookalikes.h"
#include "shardd/records/sanction_rows.h"
#include "shardd/records/standings.h"

static bool check(struct database *database, int64_t id, const struct name *name,
                  struct error *error)
{
    int64_t holder = standings_find(database, name->shown);
    if (holder != 0 && holder != id) {
        return FAIL(error, "another player is named '%s'", name->shown);
    }
    if (!lookalikes_catch_up(database)) {
        return FAIL(error, "the shard is still indexing its names; try again in a minute");
    }
    if (lookalikes_exist(database, name, id)) {
        return FAIL(error, "'%s' looks too much like another player's name", name->shown);
    }

    /* The player would come under it, and their own sanction of that kind would replace it. */
    return holder == id ||
           sql_integer(database,
                       "SELECT 1 FROM sanctions WHERE kind IN ('ban', 'mute')"
                       " AND target = 'name:' || ?",
                       SQL_VALUES(SQL_TEXT(name->folded))) == 0 ||
           FAIL(error, "there is a ban or mute on the name '%s'; lift it first", name->shown);
}

bool renaming_apply(struct database *database, int64_t id, const struct name *name, int64_t now_s,
                    struct error *error)
{
    sql_run(database, "DELETE FROM sanctions WHERE expires <= ?", SQL_VALUES(SQL_INT(now_s)));
    if (!check(database, id, name, error)) {
        return false;
    }

    char old[NAME_KEY_SIZE];
    standings_read_folded(database, id, old);
    sanction_rows_rename(database, old, name->folded, now_s);

    char skeleton[NAME_KEY_SIZE];
    lookalikes_skeleton(name->shown, skeleton);
    sql_run(
        database, "UPDATE players SET name = ?, folded = ?, skeleton = ? WHERE id = ?",
        SQL_VALUES(SQL_TEXT(name->shown), SQL_TEXT(name->folded), SQL_TEXT(skeleton), SQL_INT(id)));
    change_report(database, (struct change){CHANGE_RENAME, id});
    lookalikes_enter(database, id, name->shown);
    invitations_delete(database, name->folded);
    return true;
}

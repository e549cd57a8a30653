#include "shardd/records/erasure.h"

#include "shardd/records/change.h"
#include "shardd/records/conduct/audit.h"
#include "shardd/records/published/event_rows.h"
#include "shardd/records/replay_files.h"
#include "shardd/records/sanction_rows.h"
#include "shardd/records/standings.h"

void erasure_erase_player(struct database *database, int64_t id, int64_t now_s)
{
    char folded[NAME_KEY_SIZE];
    standings_read_folded(database, id, folded);

    replay_files_blank_names(database, id);
    audit_make_anonymous(database, id);
    event_rows_make_anonymous(database, id);
    sanction_rows_make_anonymous(database, folded, now_s);
    change_report(database, (struct change){CHANGE_ERASURE, id});
    sql_run(database, "DELETE FROM players WHERE id = ?", SQL_VALUES(SQL_INT(id)));
}

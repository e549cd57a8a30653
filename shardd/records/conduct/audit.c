#include "shardd/records/conduct/audit.h"

#define ERASED "'(erased)'"

void audit_add(struct database *database, const struct audit_row *row)
{
    sql_run(database,
            "INSERT INTO audit (time, actor, command, arguments, moderator, about)"
            " SELECT ?1, iif(?5 != 0 AND moderator IS NULL, " ERASED ", ?2), ?3,"
            " iif(?6 != 0 AND about IS NULL, " ERASED ", ?4), moderator, about"
            " FROM (SELECT (SELECT id FROM players WHERE id = ?5) AS moderator,"
            "              (SELECT id FROM players WHERE id = ?6) AS about)",
            SQL_VALUES(SQL_INT(row->time_s), SQL_TEXT(row->actor), SQL_TEXT(row->command),
                       SQL_TEXT(row->arguments), SQL_INT(row->moderator), SQL_INT(row->about)));
    sql_run(database, "DELETE FROM audit WHERE id <= (SELECT max(id) FROM audit) - ?",
            SQL_VALUES(SQL_INT(MAX_AUDIT_ROWS)));
}

json_t *audit_read(struct database *database, int64_t most)
{
    static const char query[] =
        "SELECT " SQL_TIME("time") ", actor AS by, rtrim(command || ' ' || arguments) AS command"
                                   " FROM audit ORDER BY audit.time DESC, id DESC LIMIT ?";
    return sql_json(database, query, SQL_VALUES(SQL_INT(most)));
}

void audit_make_anonymous(struct database *database, int64_t account)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(account));
    sql_run(database, "UPDATE audit SET actor = " ERASED ", moderator = NULL WHERE moderator = ?",
            values);
    sql_run(database, "UPDATE audit SET arguments = " ERASED ", about = NULL WHERE about = ?",
            values);

    /* An invitation or a ban may have named them before they registered. */
    sql_run(database,
            "UPDATE audit SET arguments = " ERASED " WHERE about IS NULL"
            " AND command IN ('invite', 'reserve', 'unreserve', 'ban', 'unban', 'mute', 'unmute')"
            " AND instr(lower(arguments) || ' ',"
            "           (SELECT lower(name) || ' ' FROM players WHERE id = ?)) = 1",
            values);
}

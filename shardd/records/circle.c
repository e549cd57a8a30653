#include "shardd/records/circle.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"
#include "shardd/records/names/program_mark.h"

static const struct {
    const char *name;
    int most;
} kinds[] = {
    [RELATION_FRIEND] = {"friend", MAX_FRIENDS},
    [RELATION_IGNORE] = {"ignore", MAX_IGNORED},
};

static enum friendship friendship_of(bool has_offered, bool was_asked)
{
    if (has_offered) {
        return was_asked ? FRIENDSHIP_MUTUAL : FRIENDSHIP_OFFERED;
    }
    return was_asked ? FRIENDSHIP_ASKED : FRIENDSHIP_NONE;
}

void circle_read(struct database *database, int64_t account, bool holds_key,
                 struct social_circle *circle)
{
    static const char query[] =
        "WITH own AS (SELECT other AS id, kind FROM relations"
        "             WHERE player = ?1 AND (?2 OR kind = 'ignore')),"
        " askers AS (SELECT player AS id FROM relations WHERE other = ?1 AND kind = 'friend' AND ?2"
        "            AND player NOT IN (SELECT id FROM own) ORDER BY made DESC LIMIT ?3)"
        " SELECT id, name, folded, (id, 'friend') IN own, (id, 'ignore') IN own,"
        "  ?2 AND EXISTS (SELECT 1 FROM relations WHERE (player, other, kind) = (id, ?1, "
        "'friend')), " SQL_IS_PROGRAM(
            "id") " FROM players WHERE id IN (SELECT id FROM own UNION SELECT id FROM askers)"
                  " ORDER BY folded LIMIT ?4";

    circle_free(circle);
    sqlite3_stmt *row = sql_query(database, query,
                                  SQL_VALUES(SQL_INT(account), SQL_INT(holds_key),
                                             SQL_INT(MAX_LISTED_ASKERS), SQL_INT(MAX_RELATIONS)));
    while (sql_next(database, row)) {
        struct relation *relation = ARRAY_APPEND(circle);
        relation->account = sqlite3_column_int64(row, 0);
        TEXT_COPY(relation->name.shown, sql_column_text(row, 1));
        TEXT_COPY(relation->name.folded, sql_column_text(row, 2));
        relation->is_ignored = sqlite3_column_int(row, 4) != 0;
        relation->is_program = sqlite3_column_int(row, 6) != 0;

        /* To ask is an invitation, which doesn't reach one who ignores the asker. */
        bool has_offered = sqlite3_column_int(row, 3) != 0;
        bool was_asked = sqlite3_column_int(row, 5) != 0 && (has_offered || !relation->is_ignored);
        relation->friendship = friendship_of(has_offered, was_asked);
    }

    circle->is_hidden =
        sql_integer(database, "SELECT 1 FROM player_marks WHERE player = ? AND mark = 'hidden'",
                    SQL_VALUES(SQL_INT(account))) != 0;
}

void circle_free(struct social_circle *circle)
{
    free(circle->all);
    *circle = (struct social_circle){0};
}

static int compare_name(const void *folded, const void *relation)
{
    return strcmp(folded, ((const struct relation *)relation)->name.folded);
}

const struct relation *circle_find(const struct social_circle *circle, const char *folded)
{
    static const struct relation stranger;
    const struct relation *found =
        circle->count > 0
            ? bsearch(folded, circle->all, (size_t)circle->count, sizeof *found, compare_name)
            : NULL;
    return found != NULL ? found : &stranger;
}

bool circle_add(struct database *database, int64_t account, int64_t other, enum relation_kind kind,
                int64_t now_s)
{
    const char *name = kinds[kind].name;
    if (sql_integer(
            database, "SELECT count(*) FROM relations WHERE player = ? AND other != ? AND kind = ?",
            SQL_VALUES(SQL_INT(account), SQL_INT(other), SQL_TEXT(name))) >= kinds[kind].most) {
        return false;
    }

    sql_run(database,
            "INSERT INTO relations SELECT id, ?2, ?3, ?4 FROM players WHERE id = ?1"
            " ON CONFLICT DO NOTHING",
            SQL_VALUES(SQL_INT(account), SQL_INT(other), SQL_TEXT(name), SQL_INT(now_s)));
    return true;
}

bool circle_remove(struct database *database, int64_t account, int64_t other,
                   enum relation_kind kind)
{
    static const char statement[] =
        "DELETE FROM relations WHERE player = ? AND other = ? AND kind = ?";
    const char *name = kinds[kind].name;
    int removed =
        sql_run(database, statement, SQL_VALUES(SQL_INT(account), SQL_INT(other), SQL_TEXT(name)));
    if (kind == RELATION_FRIEND) {
        removed += sql_run(database, statement,
                           SQL_VALUES(SQL_INT(other), SQL_INT(account), SQL_TEXT(name)));
    }
    return removed > 0;
}

void circle_set_hidden(struct database *database, int64_t account, bool is_hidden)
{
    sql_run(database,
            is_hidden ? "INSERT INTO player_marks SELECT id, 'hidden' FROM players WHERE id = ?"
                        " ON CONFLICT DO NOTHING"
                      : "DELETE FROM player_marks WHERE player = ? AND mark = 'hidden'",
            SQL_VALUES(SQL_INT(account)));
}

#include "shardd/records/names/lookalikes.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include "base/text.h"

enum {
    PLAYERS_PER_SLICE = 1000,
    /* The skeleton of one letter can be several letters long. */
    LONG_SKELETON_SIZE = 16 * NAME_KEY_SIZE,
};

void lookalikes_skeleton(const char *shown, char skeleton[NAME_KEY_SIZE])
{
    char whole[LONG_SKELETON_SIZE] = "";
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    uspoof_getSkeletonUTF8(checker, 0, shown, -1, whole, sizeof whole - 1, &status);
    uspoof_close(checker);

    /* One that is too long to keep is like no other name's. */
    if (U_FAILURE(status) || !name_fold(skeleton, whole)) {
        text_copy(skeleton, NAME_KEY_SIZE, shown);
    }
}

struct skeletons lookalikes_skeletons_of(const char *shown)
{
    struct skeletons skeletons;
    char folded[NAME_KEY_SIZE];
    lookalikes_skeleton(shown, skeletons.of_typed);
    lookalikes_skeleton(name_fold(folded, shown) ? folded : shown, skeletons.of_folded);
    return skeletons;
}

bool lookalikes_exist(struct database *database, const struct name *name, int64_t except_id)
{
    struct skeletons own = lookalikes_skeletons_of(name->shown);
    return sql_integer(database,
                       "SELECT EXISTS (SELECT 1 FROM player_skeletons"
                       " WHERE skeleton IN (?1, ?2) AND player != ?3)"
                       " OR EXISTS (SELECT 1 FROM players WHERE skeleton = ?1 AND id != ?3)",
                       SQL_VALUES(SQL_TEXT(own.of_typed), SQL_TEXT(own.of_folded),
                                  SQL_INT(except_id))) != 0;
}

struct unicode_version {
    char text[U_MAX_VERSION_STRING_LENGTH];
};

static struct unicode_version unicode_version(void)
{
    struct unicode_version version;
    UVersionInfo numbers;
    u_getUnicodeVersion(numbers);
    u_versionToString(numbers, version.text);
    return version;
}

static int64_t last_entered(struct database *database)
{
    struct unicode_version version = unicode_version();
    return sql_integer(database, "SELECT last_player FROM skeleton_progress WHERE unicode = ?",
                       SQL_VALUES(SQL_TEXT(version.text)));
}

static void note_entered(struct database *database, int64_t id)
{
    struct unicode_version version = unicode_version();
    sql_run(database, "UPDATE skeleton_progress SET unicode = ?, last_player = ?",
            SQL_VALUES(SQL_TEXT(version.text), SQL_INT(id)));
}

bool lookalikes_are_complete(struct database *database)
{
    return sql_integer(database, "SELECT max(id) FROM players", NULL) <= last_entered(database);
}

void lookalikes_enter(struct database *database, int64_t id, const char *shown)
{
    struct skeletons skeletons = lookalikes_skeletons_of(shown);
    sql_run(database, "DELETE FROM player_skeletons WHERE player = ?", SQL_VALUES(SQL_INT(id)));
    sql_run(database, "INSERT OR IGNORE INTO player_skeletons VALUES (?1, ?2), (?1, ?3)",
            SQL_VALUES(SQL_INT(id), SQL_TEXT(skeletons.of_typed), SQL_TEXT(skeletons.of_folded)));
}

bool lookalikes_catch_up(struct database *database)
{
    int64_t id = 0;
    sqlite3_stmt *row =
        sql_query(database, "SELECT id, name FROM players WHERE id > ? ORDER BY id LIMIT ?",
                  SQL_VALUES(SQL_INT(last_entered(database)), SQL_INT(PLAYERS_PER_SLICE)));
    while (sql_next(database, row)) {
        id = sqlite3_column_int64(row, 0);
        lookalikes_enter(database, id, sql_column_text(row, 1));
    }

    if (id != 0) {
        note_entered(database, id);
    }
    return lookalikes_are_complete(database);
}

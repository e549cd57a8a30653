#include "shardd/admin/invocation/subject.h"

#include <string.h>

#include "base/text.h"
#include "shardd/admin/invocation/duration.h"
#include "shardd/records/standings.h"

enum {
    MOST_TYPOS = 2,
    NEIGHBOURS_TRIED = 200,
    NEWEST_TRIED = 2000
};

static void add_reading(struct subject *subject, const struct players *players, const char *text,
                        int word_count)
{
    struct reading reading = {.word_count = word_count};
    if (subject->count == MAX_READINGS || !name_parse(&reading.name, text)) {
        return;
    }

    const struct player *player = players_find(players, reading.name.folded);
    if (player != NULL) {
        reading.account = player->account;
        reading.is_online = true;
        reading.holds_key = player->rights.holds_key;
        reading.credential = player->credential;
        reading.address = player->address;
    }
    subject->readings[subject->count++] = reading;
}

void subject_read(struct subject *subject, const struct players *players, const char *first,
                  const char *const *words, int word_count)
{
    char text[2 * NAME_SIZE];
    TEXT_COPY(text, first);
    size_t length = strlen(text);
    bool is_whole = strchr(text, ' ') != NULL;
    if (length > 0 && text[length - 1] == ':') {
        text[length - 1] = '\0';
        is_whole = true;
    }

    subject->count = 0;
    add_reading(subject, players, text, 1);

    int64_t seconds;
    for (int i = 1; !is_whole && i < word_count && !duration_parse(words[i], &seconds); i++) {
        TEXT_APPEND(text, " %s", words[i]);
        add_reading(subject, players, text, i + 1);
    }
}

void subject_look_up(struct subject *subject, struct database *database)
{
    for (int i = 0; i < subject->count; i++) {
        struct reading *reading = &subject->readings[i];
        if (!reading->is_online) {
            reading->account = standings_find(database, reading->name.shown);
        }
    }
}

bool subject_choose(const struct subject *subject, const struct reading **reading,
                    struct error *error)
{
    *reading = NULL;
    for (int i = 0; i < subject->count; i++) {
        const struct reading *other = &subject->readings[i];
        if (other->account != 0 && *reading != NULL) {
            return FAIL(error,
                        "that could mean '%s' or '%s'; for the first put a colon after it, and "
                        "for the second put it in quotes",
                        (*reading)->name.shown, other->name.shown);
        }
        if (other->account != 0) {
            *reading = other;
        }
    }
    return true;
}

/* Only names that sort beside it and the newest are tried, so that it is quick at any size. */
void subject_find_nearest(struct database *database, const struct name *name,
                          char nearest[NAME_SIZE])
{
    sqlite3_stmt *row = sql_query(
        database,
        "SELECT * FROM (SELECT name, folded FROM players WHERE folded > ?1 ORDER BY folded LIMIT "
        "?2)"
        " UNION ALL SELECT * FROM"
        " (SELECT name, folded FROM players WHERE folded < ?1 ORDER BY folded DESC LIMIT ?2)"
        " UNION ALL SELECT * FROM (SELECT name, folded FROM players ORDER BY id DESC LIMIT ?3)",
        SQL_VALUES(SQL_TEXT(name->folded), SQL_INT(NEIGHBOURS_TRIED), SQL_INT(NEWEST_TRIED)));

    int least = MOST_TYPOS + 1;
    nearest[0] = '\0';
    while (sql_next(database, row)) {
        int distance = text_distance(sql_column_text(row, 1), name->folded);
        if (distance < least) {
            least = distance;
            text_copy(nearest, NAME_SIZE, sql_column_text(row, 0));
        }
    }
}

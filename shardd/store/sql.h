/* A thin layer over SQLite: cached statements, bound values, and a sticky error, so that a run of
 * statements is checked once at its end. A database belongs to one thread. */
#pragma once

#include <jansson.h>
#include <sqlite3.h>
#include <stdint.h>

#include "base/error.h"

struct cached_statement {
    const char *text;
    sqlite3_stmt *statement;
};

struct database {
    sqlite3 *handle;
    int failure; /* the first result code that wasn't a success; later statements do nothing */
    struct error error;

    /* It grows, but only to the number of literals in the program. */
    struct cached_statement *cache;
    int cached;

    const struct change_listener *listener; /* or NULL; see records/change.h */
};

struct sql_value {
    int type; /* SQLITE_INTEGER and so on; 0 ends a list */
    int64_t integer;
    double real;
    const void *bytes;
    int size;
};

/* clang-format off */
#define SQL_INT(value) {SQLITE_INTEGER, .integer = (value)}
#define SQL_REAL(value) {SQLITE_FLOAT, .real = (value)}
#define SQL_TEXT(value) {SQLITE_TEXT, .bytes = (value), .size = -1}
#define SQL_BLOB(value, length) {SQLITE_BLOB, .bytes = (value), .size = (int)(length)}
#define SQL_VALUES(...) (const struct sql_value[]){__VA_ARGS__, {0}}
/* clang-format on */

/* A column of seconds since 1970, to be selected as a date and time. */
#define SQL_TIME(column) "strftime('%Y-%m-%dT%H:%M:%SZ', " column ", 'unixepoch') AS " column

void sql_close(struct database *database);

/* Runs statements that take no values. */
bool sql_script(struct database *database, const char *text);

/* In the rest, `text` is a string literal, which the cache knows by its address, and `values` is
 * SQL_VALUES(...) or NULL. */

/* Returns the statement, for sql_next() until that is false; its values must last as long. */
sqlite3_stmt *sql_query(struct database *database, const char *text,
                        const struct sql_value *values);
bool sql_next(struct database *database, sqlite3_stmt *statement);

/* Returns how many rows it changed. */
int sql_run(struct database *database, const char *text, const struct sql_value *values);

/* The first column of the last row, or 0 if there is none. */
int64_t sql_integer(struct database *database, const char *text, const struct sql_value *values);

/* An array of objects whose keys are the column names. */
json_t *sql_json(struct database *database, const char *text, const struct sql_value *values);

/* Or a view. For a reader, whose database may be of an earlier version. */
bool sql_has_table(struct database *database, const char *name);

/* Never NULL. */
const char *sql_column_text(sqlite3_stmt *statement, int column);

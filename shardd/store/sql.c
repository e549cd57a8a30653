#include "shardd/store/sql.h"

#include "base/memory.h"
#include "base/text.h"

static bool check(struct database *database, int code)
{
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE &&
        database->failure == SQLITE_OK) {
        database->failure = code;
        error_set(&database->error, "%s", sqlite3_errmsg(database->handle));
    }
    return database->failure == SQLITE_OK;
}

void sql_close(struct database *database)
{
    for (int i = 0; i < database->cached; i++) {
        sqlite3_finalize(database->cache[i].statement);
    }
    free(database->cache);
    sqlite3_close(database->handle);
    *database = (struct database){0};
}

bool sql_script(struct database *database, const char *text)
{
    return database->failure == SQLITE_OK &&
           check(database, sqlite3_exec(database->handle, text, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(struct database *database, const char *text)
{
    for (int i = 0; i < database->cached; i++) {
        if (database->cache[i].text == text) {
            return database->cache[i].statement;
        }
    }

    sqlite3_stmt *statement = NULL;
    if (check(database, sqlite3_prepare_v3(database->handle, text, -1, SQLITE_PREPARE_PERSISTENT,
                                           &statement, NULL))) {
        size_t size = (size_t)(database->cached + 1) * sizeof *database->cache;
        database->cache = memory_resize(database->cache, size);
        database->cache[database->cached++] = (struct cached_statement){text, statement};
    }
    return statement;
}

static int bind(sqlite3_stmt *statement, int index, const struct sql_value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes, value->size, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob(statement, index, value->bytes, value->size, SQLITE_STATIC);
    }
}

sqlite3_stmt *sql_query(struct database *database, const char *text, const struct sql_value *values)
{
    sqlite3_stmt *statement = database->failure == SQLITE_OK ? prepare(database, text) : NULL;
    for (int i = 0; statement != NULL && values != NULL && values[i].type != 0; i++) {
        check(database, bind(statement, i + 1, &values[i]));
    }
    return statement;
}

bool sql_next(struct database *database, sqlite3_stmt *statement)
{
    int code = database->failure == SQLITE_OK ? sqlite3_step(statement) : SQLITE_DONE;
    if (code == SQLITE_ROW) {
        return true;
    }

    check(database, code);
    sqlite3_reset(statement);
    return false;
}

int sql_run(struct database *database, const char *text, const struct sql_value *values)
{
    sql_integer(database, text, values);
    return database->failure == SQLITE_OK ? sqlite3_changes(database->handle) : 0;
}

int64_t sql_integer(struct database *database, const char *text, const struct sql_value *values)
{
    int64_t result = 0;
    for (sqlite3_stmt *row = sql_query(database, text, values); sql_next(database, row);) {
        result = sqlite3_column_int64(row, 0);
    }
    return result;
}

bool sql_has_table(struct database *database, const char *name)
{
    return sql_integer(database, "SELECT 1 FROM sqlite_schema WHERE name = ?",
                       SQL_VALUES(SQL_TEXT(name))) != 0;
}

const char *sql_column_text(sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text != NULL ? text : "";
}

static json_t *column_json(sqlite3_stmt *row, int column)
{
    char text[2048];
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(row, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(row, column));
    case SQLITE_NULL:
        return json_null();
    default:
        /* Someone may have edited the database by hand. */
        TEXT_COPY(text, sql_column_text(row, column));
        return json_string(text);
    }
}

json_t *sql_json(struct database *database, const char *text, const struct sql_value *values)
{
    json_t *rows = json_array();
    for (sqlite3_stmt *row = sql_query(database, text, values); sql_next(database, row);) {
        json_t *object = json_object();
        for (int i = 0; i < sqlite3_column_count(row); i++) {
            json_object_set_new(object, sqlite3_column_name(row, i), column_json(row, i));
        }
        json_array_append_new(rows, object);
    }
    return rows;
}

#include "shardd/records/published/facts.h"

#include <string.h>

#include "base/text.h"

#define FACT_VALUES(facts)                                                                     \
    SQL_VALUES(SQL_INT((facts)->is_private), SQL_INT((facts)->has_war),                        \
               SQL_INT((facts)->season_days), SQL_INT((facts)->port), SQL_TEXT((facts)->name), \
               SQL_TEXT((facts)->motd), SQL_TEXT((facts)->public_address),                     \
               SQL_TEXT((facts)->operator_contact), SQL_BLOB((facts)->assets, ASSET_HASH_SIZE))
#define FACT_COLUMNS \
    "is_private, has_war, season_days, port, name, motd, public_address, operator_contact, assets"

bool facts_read(struct database *database, struct shard_facts *facts)
{
    bool is_found = false;
    sqlite3_stmt *row = sql_query(database, "SELECT " FACT_COLUMNS " FROM shard_facts", NULL);
    while (sql_next(database, row)) {
        is_found = sqlite3_column_bytes(row, 8) == ASSET_HASH_SIZE;
        facts->is_private = sqlite3_column_int(row, 0) != 0;
        facts->has_war = sqlite3_column_int(row, 1) != 0;
        facts->season_days = sqlite3_column_int(row, 2);
        facts->port = sqlite3_column_int(row, 3);
        TEXT_COPY(facts->name, sql_column_text(row, 4));
        TEXT_COPY(facts->motd, sql_column_text(row, 5));
        TEXT_COPY(facts->public_address, sql_column_text(row, 6));
        TEXT_COPY(facts->operator_contact, sql_column_text(row, 7));
        if (is_found) {
            memcpy(facts->assets, sqlite3_column_blob(row, 8), ASSET_HASH_SIZE);
        }
    }
    return is_found;
}

bool facts_are_stored(struct database *database, const struct shard_facts *facts)
{
    return sql_integer(database,
                       "SELECT 1 FROM shard_facts WHERE (" FACT_COLUMNS
                       ") = (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       FACT_VALUES(facts)) != 0;
}

void facts_write(struct database *database, const struct shard_facts *facts,
                 const struct asset_set *files)
{
    if (sql_integer(database, "SELECT 1 FROM shard_facts WHERE assets = ?",
                    SQL_VALUES(SQL_BLOB(facts->assets, ASSET_HASH_SIZE))) == 0) {
        sql_run(database, "DELETE FROM shard_assets", NULL);
        for (int i = 0; i < files->count; i++) {
            sql_run(database, "INSERT INTO shard_assets VALUES (?, ?)",
                    SQL_VALUES(SQL_TEXT(files->assets[i].name), SQL_TEXT(files->assets[i].text)));
        }
    }

    sql_run(database,
            "INSERT OR REPLACE INTO shard_facts (id, " FACT_COLUMNS ")"
            " VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            FACT_VALUES(facts));
}

struct catalog *facts_read_catalog(struct database *database, struct error *error)
{
    struct asset_set files = {0};
    bool is_whole = true;
    sqlite3_stmt *row = sql_query(database, "SELECT name, text FROM shard_assets", NULL);
    while (sql_next(database, row)) {
        is_whole = is_whole &&
                   asset_set_add(&files, sql_column_text(row, 0), sql_column_text(row, 1), error);
    }

    struct catalog *catalog = is_whole ? catalog_compile(&files, error) : NULL;
    asset_set_free(&files);
    return catalog;
}

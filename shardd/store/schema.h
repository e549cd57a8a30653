/* Opens shard.db and brings it up to date. A database that is damaged, foreign or from a later
 * version is refused untouched. */
#pragma once

#include "shardd/store/sql.h"

#define DATABASE_FILE "shard.db"

/* Generated from migrations/. Migration n takes a database from version n to n + 1. */
extern const char *const schema_migrations[];
extern const int schema_version;

/* Creates it, or backs it up and migrates it, as needed. */
bool schema_open(struct database *database, const char *path, struct error *error);

/* As schema_open(), with the migrations given. */
bool schema_open_with(struct database *database, const char *path, const char *const *migrations,
                      int version, struct error *error);

/* How many migrations an open database has had. */
int schema_level(struct database *database);

/* For queries, whether or not the shard is running. The database may lack the newest tables and
 * columns, or have later ones, while another version runs on it. */
bool schema_open_read_only(struct database *database, const char *path, struct error *error);

/* The same for any earlier schema, since a copy needs no table by name. */
bool schema_open_to_copy(struct database *database, const char *path, struct error *error);

/* For a copy that nothing else has open: checks every page and index, and migrates nothing. Errors
 * call it `name`. */
bool schema_open_checked(struct database *database, const char *path, const char *name,
                         struct error *error);

/* For an upgrade's trial, beside the running shard. It tries a write and any migration, rolls them
 * back, and refuses a migration that would take long. If one is due, it also makes the backup when
 * there is time and space, and then opens an empty database in memory in place of the real one. */
bool schema_rehearse(struct database *database, const char *path, struct error *error);
bool schema_rehearse_with(struct database *database, const char *path,
                          const char *const *migrations, int version, struct error *error);

/* For the upgrade itself: schema_open() without the slow checks and the backup. */
bool schema_reopen(struct database *database, const char *path, struct error *error);

/* Opens shard.db and brings it up to date. A database that is damaged, foreign or from a later
 * version is refused untouched. */
#pragma once

#include "shardd/store/sql.h"

/* Generated from migrations/. Migration n takes a database from version n to n + 1. */
extern const char *const schema_migrations[];
extern const int schema_version;

/* Creates it, or backs it up and migrates it, as needed. */
bool schema_open(struct database *database, const char *path, struct error *error);

/* As schema_open(), with the migrations given. */
bool schema_open_with(struct database *database, const char *path, const char *const *migrations,
                      int version, struct error *error);

/* For queries, whether or not the shard is running. */
bool schema_open_read_only(struct database *database, const char *path, struct error *error);

/* For an upgrade. The first changes nothing: it tries any migration on a copy in memory, and
 * refuses one that would take long. The second is schema_open() without the slow checks. */
bool schema_rehearse(struct database *database, const char *path, struct error *error);
bool schema_reopen(struct database *database, const char *path, struct error *error);

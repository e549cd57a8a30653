/* A copy of the database as of one moment, made while others write to it. */
#pragma once

#include "shardd/store/sql.h"

/* The file appears only when it is whole and on the disk. It replaces an earlier backup, but no
 * other file. */
bool database_copy_write(struct database *database, const char *path, struct error *error);

/* The same, unless it would nearly fill the database's disk or go on past the deadline. */
bool database_copy_write_if_cheap(struct database *database, const char *path, int64_t deadline_ms);

/* On the database's disk. INT64_MAX where that can't be told. */
int64_t database_copy_free_bytes(struct database *database);

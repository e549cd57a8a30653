/* A copy of the database as of one moment, made while others write to it. */
#pragma once

#include "shardd/store/sql.h"

/* The file appears only when it is whole and on the disk. It replaces an earlier backup, but no
 * other file. */
bool backup_write(struct database *database, const char *path, struct error *error);

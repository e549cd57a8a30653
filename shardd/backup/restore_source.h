/* What an admin may name to restore from, and where the files are in each:
 *
 * - an archive, or any other folder with a shard.db, such as one that a restore has moved aside
 * - a lone copy of the database, as `backup` writes, with any keys beside it
 * - a folder of either, named by date as hulldown-backup names them, which means its newest */
#pragma once

#include "base/error.h"
#include "base/path.h"

struct restore_source {
    struct path database;
    struct path folder; /* that holds it */
    bool is_lone_copy;
};

bool restore_source_find(struct restore_source *source, const char *path, struct error *error);

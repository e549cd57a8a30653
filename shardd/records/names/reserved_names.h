/* Names that can be registered only by invitation, as can those that look like them. */
#pragma once

#include "base/name.h"
#include "shardd/store/sql.h"

enum {
    MAX_RESERVED_NAMES = 10000
};

bool reserved_names_cover(struct database *database, const struct name *name);

/* Each returns false if it changed nothing: there are too many, or it was not an admin's. */
bool reserved_names_add(struct database *database, const struct name *name);
bool reserved_names_remove(struct database *database, const struct name *name);

/* [{name, built_in}] */
json_t *reserved_names_read(struct database *database);

/* Gives an account another name. Its stats, keys, rights, friends and sanctions stay with it. */
#pragma once

#include "base/name.h"
#include "shardd/store/sql.h"

/* In a transaction. Fails, and changes nothing, if the name is another's or looks like one. */
bool renaming_apply(struct database *database, int64_t id, const struct name *name, int64_t now_s,
                    struct error *error);

/* Keeps a new name from posing as one that exists. Names look alike when they share a skeleton, by
 * Unicode's UTS 39. The table of skeletons is filled in slices, and again when Unicode changes. */
#pragma once

#include "base/name.h"
#include "shardd/store/sql.h"

/* The skeleton of a name as it was typed, in lower case. */
void lookalikes_skeleton(const char *shown, char skeleton[NAME_KEY_SIZE]);

/* Whether it looks like a reserved name, or like one that is in the table so far. */
bool lookalikes_exist(struct database *database, const struct name *name);

/* Whether every player is in the table. */
bool lookalikes_are_complete(struct database *database);

/* In a transaction. Enters the next slice of players, and returns whether that was all. */
bool lookalikes_catch_up(struct database *database);

/* In a transaction, after a player's name has changed. */
void lookalikes_enter(struct database *database, int64_t id, const char *shown);

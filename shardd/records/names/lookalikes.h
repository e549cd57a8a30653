/* Keeps a new name from posing as one that exists. Names look alike when they share a skeleton, by
 * Unicode's UTS 39. The table of skeletons is filled in slices, and again when Unicode changes. */
#pragma once

#include "base/name.h"
#include "shardd/store/sql.h"

/* Case is folded before the skeleton is taken and also not, because a capital and its small letter
 * pose as different ones: I as l, and i as itself. */
struct skeletons {
    char of_typed[NAME_KEY_SIZE];
    char of_folded[NAME_KEY_SIZE];
};

struct skeletons lookalikes_skeletons_of(const char *shown);

/* The skeleton of a name as it was typed, in lower case. */
void lookalikes_skeleton(const char *shown, char skeleton[NAME_KEY_SIZE]);

/* Whether it looks like one that is in the table so far, other than that player's. */
bool lookalikes_exist(struct database *database, const struct name *name, int64_t except_id);

/* Whether every player is in the table. */
bool lookalikes_are_complete(struct database *database);

/* In a transaction. Enters the next slice of players, and returns whether that was all. */
bool lookalikes_catch_up(struct database *database);

/* In a transaction, after a player's name has changed. */
void lookalikes_enter(struct database *database, int64_t id, const char *shown);

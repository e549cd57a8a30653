/* Bans and mutes in the database. */
#pragma once

#include "shardd/records/sanction.h"

/* Appends them all. */
void sanction_rows_load(struct database *database, struct sanctions *sanctions);

/* Extends a sanction to the keys that a name has now. */
void sanction_rows_add_keys(struct database *database, struct sanction *sanction, int64_t account);

/* The rest are for a transaction. Saving also clears away those that have expired. */
void sanction_rows_save(struct database *database, const struct sanction *sanction);
bool sanction_rows_delete(struct database *database, const struct sanction *sanction,
                          int64_t now_s);

/* For a player who is about to be erased: those on their name go on without it or a reason. */
void sanction_rows_make_anonymous(struct database *database, const char *folded, int64_t now_s);

/* Moves those on a name to another. */
void sanction_rows_rename(struct database *database, const char *folded, const char *new_folded,
                          int64_t now_s);

/* The same for only those made at one of these times, which are a JSON array. */
void sanction_rows_rename_some(struct database *database, const char *folded,
                               const char *new_folded, const char *times, int64_t now_s);

/* Whether this one, which has an end, would replace one that ends later. */
bool sanction_rows_outlast(struct database *database, const struct sanction *sanction);

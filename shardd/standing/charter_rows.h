/* Charters in the database. */
#pragma once

#include "shardd/rooms/access/charter.h"
#include "shardd/store/store.h"

/* Appends them, in the order in which they were made. */
void charter_rows_read(struct database *database, struct charters *charters);

/* Makes its row if need be. False if there are too many for that. */
bool charter_rows_write_rules(struct database *database, const struct charter *charter);

/* Each returns false if it has no row. */
bool charter_rows_write_roster(struct database *database, const struct charter *charter);
bool charter_rows_write_timetable(struct database *database, const struct charter *charter);

/* From the main loop, which doesn't wait for them. The second moves a timetable on from a match
 * that is past, unless an admin has changed it meanwhile. */
void charter_rows_post_removal(struct store *store, const struct charter *charter);
void charter_rows_post_next_start(struct store *store, const struct charter *charter,
                                  int64_t past_s);

/* Takes the rows that are older than the rollups into them. Until then, readers count those rows
 * for themselves. */
#pragma once

#include "shardd/store/sql.h"

bool rollup_progress_is_complete(struct database *database);

/* In a transaction: does one slice. */
void rollup_progress_advance(struct database *database);

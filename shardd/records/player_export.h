/* Reads everything that is stored about one player. */
#pragma once

#include "shardd/store/sql.h"

/* The whole, as an object of sections that each hold rows. */
json_t *player_export_read(struct database *database, int64_t id);

/* The same in parts. Returns an object with some rows of one section, or NULL after the last. */
json_t *player_export_read_part(struct database *database, int64_t id, int section,
                                int64_t first_row, int most_rows);

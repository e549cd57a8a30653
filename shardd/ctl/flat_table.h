/* Makes one table of an answer that has a list inside it, since a CSV file holds only one. */
#pragma once

#include <jansson.h>

/* For an object with plain members and one list of rows, returns those rows, each after a copy of
 * the members and with columns such as `chat.text`. An empty list leaves one row, of the members.
 * Any other value is returned as it is. The caller owns the new reference. */
json_t *flat_table_from(json_t *value);

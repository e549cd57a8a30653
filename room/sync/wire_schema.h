/* The wire protocol's tables as JSON, for `hulldown --schema`. */
#pragma once

#include <jansson.h>

json_t *wire_schema(void);

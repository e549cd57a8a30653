/* The war as JSON, with the keys that scripts rely on. */
#pragma once

#include <jansson.h>

#include "proto/message.h"

/* A new value, for a view that has a season. */
json_t *war_json(const struct war_view *view);

/* What pages call a period, and the links that choose one. */
#pragma once

#include <jansson.h>

#include "shardd/records/period.h"

/* {key, length, is_present, start, earlier, later}. `key` is how a link asks for it: "week" for the
 * present one, so that a bookmark moves on. The last two are the keys of its neighbours, and there
 * is no `later` in the future. */
json_t *period_words(const struct period *period, int64_t now_s);

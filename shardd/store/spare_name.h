/* Names for what is set aside or rescued, which must never take the place of an earlier one. */
#pragma once

#include "base/path.h"

/* The ending of a copy that a running shard has made of a file that was taken from it. */
#define RESCUED_ENDING ".rescued"

/* `path` and `ending` together or, if that is taken, with "-2", "-3" and so on after them. */
struct path spare_name(const char *path, const char *ending);

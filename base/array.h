/* Arrays that grow one item at a time. Any struct with the members `all` and `count` is one, and a
 * zeroed one is empty. The owner frees `all`. */
#pragma once

#include <string.h>

#include "base/memory.h"

/* Returns a pointer to a new last item, which is zeroed. Pointers to the others no longer hold. */
#define ARRAY_APPEND(array)                                                                \
    ((array)->all =                                                                        \
         memory_resize((array)->all, (size_t)((array)->count + 1) * sizeof *(array)->all), \
     (__typeof__((array)->all))memset(&(array)->all[(array)->count++], 0, sizeof *(array)->all))

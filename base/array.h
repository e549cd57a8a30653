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

/* Keeps the order of the rest. */
#define ARRAY_REMOVE(array, index) \
    array_close_gap((array)->all, sizeof *(array)->all, (index), --(array)->count)

static inline void array_close_gap(void *all, size_t item_size, int index, int new_count)
{
    char *gap = (char *)all + (size_t)index * item_size;
    memmove(gap, gap + item_size, (size_t)(new_count - index) * item_size);
}

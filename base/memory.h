/* Allocation that doesn't fail. Everything that a peer can make us allocate is bounded, so running
 * out of memory means the host is too small, and the process ends with a line that says so. */
#pragma once

#include <stdlib.h>

/* Returns zeroed memory, to be released with free(). */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t size);

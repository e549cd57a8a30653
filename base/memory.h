/* Allocation that doesn't fail. Everything that a peer can make us allocate is bounded, so running
 * out of memory means the host is too small, and the process ends with a line that says so. */
#pragma once

#include <stdlib.h>

/* Returns zeroed memory, to be released with free(). */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t size);

/* Has large blocks get pages of their own, which take no memory until they are written. It suits a
 * process with many tables that are sized for the worst case, and mostly stay empty. */
void memory_keep_blocks_sparse(void);

/* As memcpy() and as memset() with zero, but they write only where something changes. */
void memory_copy_sparsely(void *to, const void *from, size_t size);
void memory_clear_sparsely(void *block, size_t size);

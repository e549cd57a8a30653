#include "base/memory.h"

#include <malloc.h>
#include <string.h>

#include "base/log.h"

enum {
    SPARSE_BLOCK_SIZE = 24 * 1024,
    PIECE_SIZE = 256
};

static void *checked(void *block)
{
    if (block == NULL) {
        log_error("out of memory");
        abort();
    }
    return block;
}

void *memory_new(size_t count, size_t size)
{
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *block, size_t size)
{
    return checked(realloc(block, MAX(size, 1)));
}

void memory_keep_blocks_sparse(void)
{
    /* The heap is tried first, so it mustn't keep that much spare. */
    mallopt(M_MMAP_THRESHOLD, SPARSE_BLOCK_SIZE);
    mallopt(M_TOP_PAD, 0);
}

static void copy_piece(char *to, const char *from, size_t size)
{
    if (memcmp(to, from, size) != 0) {
        memcpy(to, from, size);
    }
}

void memory_copy_sparsely(void *to, const void *from, size_t size)
{
    for (size_t at = 0; at < size; at += PIECE_SIZE) {
        copy_piece((char *)to + at, (const char *)from + at, MIN(size - at, PIECE_SIZE));
    }
}

void memory_clear_sparsely(void *block, size_t size)
{
    static const char zeros[PIECE_SIZE];
    for (size_t at = 0; at < size; at += PIECE_SIZE) {
        copy_piece((char *)block + at, zeros, MIN(size - at, PIECE_SIZE));
    }
}

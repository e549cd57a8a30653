#include "base/memory.h"

#include "base/log.h"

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

#include "base/buffer.h"

#include <string.h>

#include "base/macros.h"
#include "base/memory.h"

enum {
    /* Storage of this size is kept while empty, so that a trickle of small writes allocates once.
     */
    RESTING_CAPACITY = 256,
    /* glibc keeps freed blocks of up to 1 KiB for the thread that freed them, which adds up over
     * hundreds of threads. */
    NEXT_CAPACITY = 2048,
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0) {
        return;
    }

    if (buffer->size + size > buffer->capacity) {
        size_t capacity = RESTING_CAPACITY;
        while (capacity < buffer->size + size) {
            capacity = MAX(2 * capacity, NEXT_CAPACITY);
        }
        buffer->bytes = memory_resize(buffer->bytes, capacity);
        buffer->capacity = capacity;
    }

    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

void buffer_consume(struct buffer *buffer, size_t size)
{
    if (size == 0) {
        return;
    }

    buffer->size -= size;
    memmove(buffer->bytes, buffer->bytes + size, buffer->size);
    if (buffer->size == 0 && buffer->capacity > RESTING_CAPACITY) {
        buffer_release(buffer);
    }
}

void buffer_release(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

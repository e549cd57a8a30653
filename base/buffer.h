/* A growing run of bytes. A zeroed buffer is empty, and an emptied one gives back large storage. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);

/* Removes bytes from the front. */
void buffer_consume(struct buffer *buffer, size_t size);
void buffer_release(struct buffer *buffer);

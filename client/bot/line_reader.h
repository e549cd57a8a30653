/* Cuts a program's bytes into lines, in bounded memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_INPUT_LINE = 8192 /* bytes, before its line end */
};

/* A zeroed one is empty. */
struct line_reader {
    char bytes[MAX_INPUT_LINE + 1];
    size_t size;
    int64_t lines_dropped;
    bool skips; /* the rest of an overlong line */
    bool has_ended;
};

struct input_line {
    const char *bytes; /* not terminated, and valid until the line is dropped */
    size_t size;
    int64_t number; /* from 1 */
    bool is_overlong;
};

size_t line_reader_room(const struct line_reader *reader);

/* No more than there is room for. */
void line_reader_feed(struct line_reader *reader, const void *bytes, size_t size);

/* Reads once from a descriptor that poll() has reported. A failure ends the input. */
void line_reader_read(struct line_reader *reader, int fd);

/* Shows the next line, which stays until line_reader_drop(). The last one needs no line end. */
bool line_reader_peek(const struct line_reader *reader, struct input_line *line);
void line_reader_drop(struct line_reader *reader, const struct input_line *line);

static inline bool line_reader_is_spent(const struct line_reader *reader)
{
    return reader->has_ended && reader->size == 0;
}

#include "client/bot/line_reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/macros.h"

size_t line_reader_room(const struct line_reader *reader)
{
    return reader->has_ended ? 0 : sizeof reader->bytes - reader->size;
}

void line_reader_feed(struct line_reader *reader, const void *bytes, size_t size)
{
    const char *start = bytes;
    if (reader->skips) {
        const char *end = memchr(start, '\n', size);
        if (end == NULL) {
            return;
        }
        reader->skips = false;
        size -= (size_t)(end + 1 - start);
        start = end + 1;
    }

    memcpy(reader->bytes + reader->size, start, size);
    reader->size += size;
}

void line_reader_read(struct line_reader *reader, int fd)
{
    char bytes[sizeof reader->bytes];
    ssize_t size = read(fd, bytes, line_reader_room(reader));
    if (size > 0) {
        line_reader_feed(reader, bytes, (size_t)size);
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        reader->has_ended = true;
    }
}

bool line_reader_peek(const struct line_reader *reader, struct input_line *line)
{
    const char *end = memchr(reader->bytes, '\n', reader->size);
    *line = (struct input_line){
        .bytes = reader->bytes,
        .size = end != NULL ? (size_t)(end - reader->bytes) : reader->size,
        .number = reader->lines_dropped + 1,
        .is_overlong = end == NULL && reader->size > MAX_INPUT_LINE,
    };
    return end != NULL || line->is_overlong || (reader->has_ended && reader->size > 0);
}

void line_reader_drop(struct line_reader *reader, const struct input_line *line)
{
    size_t size = MIN(line->size + 1, reader->size);
    reader->size -= size;
    memmove(reader->bytes, reader->bytes + size, reader->size);
    reader->skips = line->is_overlong;
    reader->lines_dropped++;
}

#include "proto/encoding/record.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    MAX_HEADER_SIZE = 11,
    USUAL_FIELDS_SIZE = 4096,
    MAX_FIELDS_SIZE = 16 << 20
};

void record_begin(struct buffer *buffer, int type, size_t size)
{
    uint8_t header[MAX_HEADER_SIZE] = {(uint8_t)type};
    struct codec codec = {.out = header, .at = 1, .end = sizeof header};
    codec_wide(&codec, &(int64_t){(int64_t)size});

    buffer_append(buffer, header, codec.at);
}

void record_append(struct buffer *buffer, int type, const void *bytes, size_t size)
{
    record_begin(buffer, type, size);
    buffer_append(buffer, bytes, size);
}

bool record_append_fields(struct buffer *buffer, int type, void *thing, codec_visitor *visit)
{
    bool written = false;
    for (size_t room = USUAL_FIELDS_SIZE; !written && room <= MAX_FIELDS_SIZE; room *= 8) {
        struct codec codec = {.out = memory_resize(NULL, room), .end = room};
        visit(&codec, thing);
        written = !codec.failed;
        if (written) {
            record_append(buffer, type, codec.out, codec.at);
        }
        free(codec.out);
    }
    return written;
}

bool record_next(struct record_reader *reader, struct record *record)
{
    if (reader->size - reader->at < 2 || reader->bytes[reader->at] == 0) {
        return false;
    }

    struct codec codec = {.in = reader->bytes, .at = reader->at + 1, .end = reader->size};
    int64_t size = 0;
    codec_wide(&codec, &size);
    if (codec.failed || (uint64_t)size > reader->size - codec.at) {
        return false;
    }

    *record = (struct record){reader->bytes[reader->at], reader->bytes + codec.at, (size_t)size};
    reader->at = codec.at + (size_t)size;
    return true;
}

bool record_read_fields(const struct record *record, void *thing, codec_visitor *visit)
{
    struct codec codec = {.in = record->bytes, .end = record->size};
    visit(&codec, thing);
    return !codec.failed;
}

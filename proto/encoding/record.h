/* Files and handovers are runs of records: a type byte, a length, and that many bytes. A reader
 * skips the types that it doesn't know. */
#pragma once

#include "base/buffer.h"
#include "proto/encoding/codec.h"

struct record {
    int type; /* from 1 */
    const uint8_t *bytes;
    size_t size;
};

struct record_reader {
    const uint8_t *bytes;
    size_t size;
    size_t at;
};

void record_append(struct buffer *buffer, int type, const void *bytes, size_t size);

/* The caller then appends that many bytes. */
void record_begin(struct buffer *buffer, int type, size_t size);

/* With a thing's fields as its bytes. False, with nothing appended, if one is out of range. */
bool record_append_fields(struct buffer *buffer, int type, void *thing, codec_visitor *visit);

/* False at the end, or at a record that was cut short. */
bool record_next(struct record_reader *reader, struct record *record);

bool record_read_fields(const struct record *record, void *thing, codec_visitor *visit);

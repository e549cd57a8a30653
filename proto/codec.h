/* Writes or reads the fields of a record. One function per record, generated from messages.def,
 * calls these in order for both directions, so the two can't disagree.
 *
 * A record that ends early leaves its other fields zero, and bytes after its last known field are
 * skipped. That is how versions that differ understand each other. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct codec {
    const uint8_t *in; /* NULL when writing */
    uint8_t *out;
    size_t at;
    size_t end; /* of the buffer, or of the record being read */
    bool failed;
};

typedef void codec_visitor(struct codec *codec, void *record);

void codec_wide(struct codec *codec, int64_t *value);
void codec_number(struct codec *codec, int32_t *value, int32_t low, int32_t high);
void codec_flag(struct codec *codec, bool *value);

/* Text that is read is always clean. */
void codec_text(struct codec *codec, char *text, size_t size);
void codec_bytes(struct codec *codec, uint8_t *bytes, size_t size);
void codec_record(struct codec *codec, void *record, codec_visitor *visit);
void codec_list(struct codec *codec, void *records, size_t record_size, int32_t *count,
                int32_t most, codec_visitor *visit);

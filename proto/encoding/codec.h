/* Writes or reads the fields of a record. One function per record, generated from messages.def,
 * calls these in order for both directions, so the two can't disagree.
 *
 * A record that ends early leaves its other fields zero, and bytes after its last known field are
 * skipped. That is how versions that differ understand each other. */
#pragma once

#include "base/buffer.h"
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

static inline bool codec_is_reading(const struct codec *codec)
{
    return codec->in != NULL;
}

void codec_wide(struct codec *codec, int64_t *value);
void codec_number(struct codec *codec, int32_t *value, int32_t low, int32_t high);
void codec_flag(struct codec *codec, bool *value);

/* Text that is read is always clean. */
void codec_text(struct codec *codec, char *text, size_t size);
void codec_bytes(struct codec *codec, uint8_t *bytes, size_t size);
void codec_record(struct codec *codec, void *record, codec_visitor *visit);
void codec_list(struct codec *codec, void *records, size_t record_size, int32_t *count,
                int32_t most, codec_visitor *visit);

/* Writes the value, or returns the one that it reads. */
int64_t codec_between(struct codec *codec, int64_t value, int64_t low, int64_t high);

/* Reads into an empty one. */
void codec_buffer(struct codec *codec, struct buffer *buffer, size_t most);

/* Fails the codec, for a check that the caller makes itself. */
static inline void codec_fail_if(struct codec *codec, bool is_wrong)
{
    if (is_wrong) {
        codec->failed = true;
    }
}

/* For visitors that are written by hand: a member of any integer type, and an array. */
#define CODEC_RANGE(codec, member, low, high) \
    ((member) = (__typeof__(member))codec_between(codec, (int64_t)(member), low, high))
#define CODEC_ANY(codec, member) CODEC_RANGE(codec, member, INT64_MIN, INT64_MAX)
#define CODEC_TEXT(codec, array) codec_text(codec, array, sizeof(array))
#define CODEC_BYTES(codec, array) codec_bytes(codec, array, sizeof(array))

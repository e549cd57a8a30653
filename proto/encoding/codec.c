#include "proto/encoding/codec.h"

#include <string.h>

#include "base/text.h"

enum {
    MORE_BYTES = 0x80,
    MAX_VARINT_SIZE = 10
};

static bool has_ended(const struct codec *codec)
{
    return codec->failed || (codec_is_reading(codec) && codec->at == codec->end);
}

static bool has_room(struct codec *codec, uint64_t size)
{
    codec_fail_if(codec, size > codec->end - codec->at);
    return !codec->failed;
}

static void put(struct codec *codec, const void *bytes, size_t size)
{
    if (has_room(codec, size)) {
        memcpy(codec->out + codec->at, bytes, size);
        codec->at += size;
    }
}

static size_t encode_varint(uint8_t bytes[MAX_VARINT_SIZE], uint64_t value)
{
    size_t size = 0;
    for (; value >= MORE_BYTES; value >>= 7) {
        bytes[size++] = (uint8_t)(value | MORE_BYTES);
    }
    bytes[size++] = (uint8_t)value;
    return size;
}

static void put_varint(struct codec *codec, uint64_t value)
{
    uint8_t bytes[MAX_VARINT_SIZE];
    put(codec, bytes, encode_varint(bytes, value));
}

static uint64_t get_varint(struct codec *codec)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && has_room(codec, 1); shift += 7) {
        uint8_t byte = codec->in[codec->at++];
        value |= (uint64_t)(byte & ~MORE_BYTES) << shift;
        if ((byte & MORE_BYTES) == 0) {
            return value;
        }
    }
    codec->failed = true;
    return 0;
}

void codec_wide(struct codec *codec, int64_t *value)
{
    if (!codec_is_reading(codec)) {
        uint64_t doubled = (uint64_t)*value << 1;
        put_varint(codec, *value < 0 ? ~doubled : doubled);
    } else if (!has_ended(codec)) {
        uint64_t folded = get_varint(codec);
        *value = (int64_t)((folded & 1) != 0 ? ~(folded >> 1) : folded >> 1);
    }
}

void codec_number(struct codec *codec, int32_t *value, int32_t low, int32_t high)
{
    int64_t wide = *value;
    codec_wide(codec, &wide);
    codec_fail_if(codec, wide < low || wide > high);
    if (codec_is_reading(codec) && !codec->failed) {
        *value = (int32_t)wide;
    }
}

void codec_flag(struct codec *codec, bool *value)
{
    int32_t number = *value;
    codec_number(codec, &number, 0, 1);
    if (codec_is_reading(codec)) {
        *value = number != 0;
    }
}

void codec_text(struct codec *codec, char *text, size_t size)
{
    if (!codec_is_reading(codec)) {
        size_t length = strnlen(text, size - 1);
        put_varint(codec, length);
        put(codec, text, length);
    } else if (!has_ended(codec)) {
        uint64_t length = get_varint(codec);
        if (has_room(codec, length)) {
            text_clean(text, size, (const char *)codec->in + codec->at, length);
            codec->at += length;
        }
    }
}

void codec_bytes(struct codec *codec, uint8_t *bytes, size_t size)
{
    if (!codec_is_reading(codec)) {
        put(codec, bytes, size);
    } else if (!has_ended(codec) && has_room(codec, size)) {
        memcpy(bytes, codec->in + codec->at, size);
        codec->at += size;
    }
}

static void write_record(struct codec *codec, void *record, codec_visitor *visit)
{
    size_t start = codec->at;
    visit(codec, record);

    /* Its length goes in front, now that it is known. */
    uint8_t length[MAX_VARINT_SIZE];
    size_t length_size = encode_varint(length, codec->at - start);
    if (has_room(codec, length_size)) {
        memmove(codec->out + start + length_size, codec->out + start, codec->at - start);
        memcpy(codec->out + start, length, length_size);
        codec->at += length_size;
    }
}

void codec_record(struct codec *codec, void *record, codec_visitor *visit)
{
    if (!codec_is_reading(codec)) {
        write_record(codec, record, visit);
        return;
    }

    uint64_t size = has_ended(codec) ? 0 : get_varint(codec);
    if (has_room(codec, size)) {
        size_t outer_end = codec->end;
        codec->end = codec->at + size;
        visit(codec, record);
        codec->at = codec->end;
        codec->end = outer_end;
    }
}

void codec_list(struct codec *codec, void *records, size_t record_size, int32_t *count,
                int32_t most, codec_visitor *visit)
{
    codec_number(codec, count, 0, most);
    for (int32_t i = 0; i < *count && !codec->failed; i++) {
        codec_record(codec, (char *)records + (size_t)i * record_size, visit);
    }
}

int64_t codec_between(struct codec *codec, int64_t value, int64_t low, int64_t high)
{
    codec_wide(codec, &value);
    codec_fail_if(codec, value < low || value > high);
    return codec->failed && codec_is_reading(codec) ? low : value;
}

void codec_buffer(struct codec *codec, struct buffer *buffer, size_t most)
{
    size_t size = (size_t)codec_between(codec, (int64_t)buffer->size, 0, (int64_t)most);
    if (size > 0 && !codec_is_reading(codec)) {
        put(codec, buffer->bytes, size);
    } else if (size > 0 && has_room(codec, size)) {
        buffer_append(buffer, codec->in + codec->at, size);
        codec->at += size;
    }
}

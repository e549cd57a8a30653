/* Packs numbers into bits, lowest bit first. Running off the end sets a sticky flag and is
 * otherwise harmless, so a caller checks once when it has finished. */
#pragma once

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct bit_writer {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
    uint64_t pending;
    int pending_bits;
    bool failed;
};

struct bit_reader {
    const uint8_t *bytes;
    size_t size;
    size_t used;   /* whole bytes */
    int used_bits; /* of the next */
    bool failed;
};

static inline uint64_t bits_mask(int count)
{
    return (UINT64_C(1) << count) - 1;
}

/* Up to 40 bits at a time. */
static inline void bits_write(struct bit_writer *writer, uint64_t value, int count)
{
    writer->pending |= (value & bits_mask(count)) << writer->pending_bits;
    writer->pending_bits += count;

    /* A whole word at once, since a branch on the data would be mispredicted. */
    size_t whole = (size_t)writer->pending_bits / 8;
    size_t room = writer->capacity - writer->size;
    uint64_t word = htole64(writer->pending);
    if (room >= sizeof word) {
        memcpy(writer->bytes + writer->size, &word, sizeof word);
        writer->size += whole;
    } else if (whole <= room) {
        memcpy(writer->bytes + writer->size, &word, whole);
        writer->size += whole;
    } else {
        writer->size = writer->capacity;
        writer->failed = true;
    }
    writer->pending >>= 8 * whole;
    writer->pending_bits %= 8;
}

/* Pads to a whole byte, and returns the size. */
static inline size_t bits_finish(struct bit_writer *writer)
{
    bits_write(writer, 0, (8 - writer->pending_bits) % 8);
    return writer->size;
}

/* At least the next 57 bits, with zeros beyond the end. */
static inline uint64_t bits_peek(const struct bit_reader *reader)
{
    uint64_t word = 0;
    size_t left = reader->size - reader->used;
    if (left >= sizeof word) {
        memcpy(&word, reader->bytes + reader->used, sizeof word);
        return le64toh(word) >> reader->used_bits;
    }

    for (size_t i = 0; i < left; i++) {
        word |= (uint64_t)reader->bytes[reader->used + i] << 8 * i;
    }
    return word >> reader->used_bits;
}

static inline void bits_skip(struct bit_reader *reader, int count)
{
    size_t end = 8 * reader->used + (size_t)(reader->used_bits + count);
    if (end > 8 * reader->size) {
        end = 8 * reader->size;
        reader->failed = true;
    }
    reader->used = end / 8;
    reader->used_bits = (int)(end % 8);
}

static inline uint64_t bits_read(struct bit_reader *reader, int count)
{
    uint64_t value = bits_peek(reader) & bits_mask(count);
    bits_skip(reader, count);
    return value;
}

static inline bool bits_write_flag(struct bit_writer *writer, bool flag)
{
    bits_write(writer, flag, 1);
    return flag;
}

static inline bool bits_read_flag(struct bit_reader *reader)
{
    return bits_read(reader, 1) != 0;
}

static inline void bits_write_bytes(struct bit_writer *writer, const uint8_t *bytes, size_t size)
{
    if (writer->pending_bits == 0 && size > 0 && size <= writer->capacity - writer->size) {
        memcpy(writer->bytes + writer->size, bytes, size);
        writer->size += size;
        return;
    }

    for (size_t i = 0; i < size; i++) {
        bits_write(writer, bytes[i], 8);
    }
}

/* Points at the next bytes of a reader that is on a byte boundary, or is NULL past the end. */
static inline const uint8_t *bits_take_bytes(struct bit_reader *reader, size_t size)
{
    if (reader->failed || size > reader->size - reader->used) {
        reader->failed = true;
        return NULL;
    }
    reader->used += size;
    return reader->bytes + reader->used - size;
}

/* An exponential Golomb code: a value below 2^usual_bits takes one bit more than that, and each
 * doubling takes two more. */
static inline void bits_write_golomb(struct bit_writer *writer, uint32_t value, int usual_bits)
{
    uint64_t shifted = (uint64_t)value + (UINT64_C(1) << usual_bits);
    int length = 63 - __builtin_clzll(shifted);
    bits_write(writer, UINT64_C(1) << (length - usual_bits), length - usual_bits + 1);
    bits_write(writer, shifted, length);
}

static inline uint32_t bits_read_golomb(struct bit_reader *reader, int usual_bits)
{
    int zeros = __builtin_ctzll(bits_peek(reader) | UINT64_C(1) << 40);
    int length = usual_bits + zeros;
    if (length > 32) {
        reader->failed = true;
        return 0;
    }

    bits_skip(reader, zeros + 1);
    return (uint32_t)((UINT64_C(1) << length) + bits_read(reader, length) -
                      (UINT64_C(1) << usual_bits));
}

/* 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
static inline void bits_write_signed(struct bit_writer *writer, int32_t value, int usual_bits)
{
    uint32_t doubled = (uint32_t)value << 1;
    bits_write_golomb(writer, value < 0 ? ~doubled : doubled, usual_bits);
}

static inline int32_t bits_read_signed(struct bit_reader *reader, int usual_bits)
{
    uint32_t folded = bits_read_golomb(reader, usual_bits);
    return (int32_t)((folded & 1) != 0 ? ~(folded >> 1) : folded >> 1);
}

/* Recovers a counter of which only the low bits were sent: the nearest to `expected` that has them.
 */
static inline int64_t bits_widen(uint64_t low_bits, int count, int64_t expected)
{
    int64_t ahead = (int64_t)((low_bits - (uint64_t)expected) & bits_mask(count));
    return expected + (ahead >= INT64_C(1) << (count - 1) ? ahead - (INT64_C(1) << count) : ahead);
}

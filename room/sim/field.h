/* The members of the world's structs as tables, for hashing and for snapshots. What isn't listed
 * here never leaves the server. The order is part of the wire protocol. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FIELD_WORD_SIZE = 4
};

enum field_storage {
    FIELD_U8,
    FIELD_I8,
    FIELD_I16,
    FIELD_I32
};

enum field_meaning {
    FIELD_NUMBER,
    FIELD_ANGLE, /* differences go the short way round */
    FIELD_TICK,  /* usually near the present */
};

/* For whatever describes the protocol. Kept apart, since coding a snapshot never reads it. */
struct field_note {
    const char *name;
    const char *doc;
    const char *unit;   /* or NULL, as for an angle or a tick */
    const char *values; /* the name of an enum in room/sync/wire_spec.h, or NULL */
};

struct field {
    const struct field_note *note;
    uint16_t offset;
    uint8_t storage;
    uint8_t meaning;
    uint8_t usual_bits; /* the size of a typical change, which the codec makes cheapest */
    uint8_t group_size; /* on the first of several fields that tend to change together */
};

struct field_table {
    const struct field *fields;
    int count;          /* at most 64 */
    size_t record_size; /* a whole number of words */
    uint64_t *in_word;  /* for each word of a record, the set of fields that lie in it */
};

extern const struct field_table world_fields;
extern const struct field_table vehicle_fields;
extern const struct field_table shot_fields;

/* Only an expanded world has these, after all of the others. */
extern const struct field_table expanded_world_fields;
extern const struct field_table expanded_vehicle_fields;

/* Such as "i16" and "angle". */
static inline const char *field_storage_name(const struct field *field)
{
    static const char *const names[] = {
        [FIELD_U8] = "u8", [FIELD_I8] = "i8", [FIELD_I16] = "i16", [FIELD_I32] = "i32"};
    return names[field->storage];
}

static inline const char *field_meaning_name(const struct field *field)
{
    static const char *const names[] = {
        [FIELD_NUMBER] = "number", [FIELD_ANGLE] = "angle", [FIELD_TICK] = "tick"};
    return names[field->meaning];
}

static inline int32_t field_get(const struct field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;
    switch (field->storage) {
    case FIELD_U8:
        return *(const uint8_t *)member;
    case FIELD_I8:
        return *(const int8_t *)member;
    case FIELD_I16:
        return *(const int16_t *)member;
    default:
        return *(const int32_t *)member;
    }
}

static inline void field_set(const struct field *field, void *record, int32_t value)
{
    void *member = (char *)record + field->offset;
    switch (field->storage) {
    case FIELD_U8:
    case FIELD_I8:
        *(uint8_t *)member = (uint8_t)value;
        break;
    case FIELD_I16:
        *(int16_t *)member = (int16_t)value;
        break;
    default:
        *(int32_t *)member = value;
        break;
    }
}

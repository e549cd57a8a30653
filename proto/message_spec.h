/* The table in messages.def as data, for whatever describes the protocol to a person or a program.
 */
#pragma once

#include <stdint.h>

enum {
    FIRST_SHARD_MESSAGE = 64 /* those below are requests */
};

enum spec_type {
    SPEC_END, /* after a record's last field */
    SPEC_NUMBER,
    SPEC_FLAG,
    SPEC_TEXT,
    SPEC_BYTES,
    SPEC_BLOB,
    SPEC_RECORD,
    SPEC_LIST
};

struct field_spec {
    enum spec_type type;
    const char *name;
    int64_t low; /* the range of a number, of a size in bytes, or of a list's count */
    int64_t high;
    const char *record; /* the name of a record, or of a list's items */
    const char *doc;
    const char *unit;   /* or NULL */
    const char *values; /* the name of an enum in room/sync/wire_spec.h, or NULL */
};

struct record_spec {
    int number;          /* 0 for a record that is only a part of messages */
    const char *message; /* such as "ROOM", or NULL likewise */
    const char *name;    /* such as "room_view"; NULL for a message without fields */
    const char *doc;
    const struct field_spec *fields;
};

extern const struct record_spec message_specs[];
extern const int message_spec_count;

/* Such as "blob". */
const char *message_spec_type_name(enum spec_type type);

/* The enums and constants of the wire protocol as data, for whatever describes it to a person or a
 * program. The messages are in proto/message_spec.h, and the snapshots' fields in room/sim/field.h.
 */
#pragma once

struct value_spec {
    const char *name; /* NULL beyond the last */
    const char *doc;
};

/* Its values count from 0 without a gap. */
struct enum_spec {
    const char *name;
    struct value_spec (*describe)(int value);
};

struct constant_spec {
    const char *name;
    int value;
    const char *doc;
};

extern const struct enum_spec wire_spec_enums[];
extern const int wire_spec_enum_count;
extern const struct constant_spec wire_spec_constants[];
extern const int wire_spec_constant_count;

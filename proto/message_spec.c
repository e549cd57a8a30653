#include "proto/message_spec.h"

#include "base/macros.h"
#include "proto/message.h"

/* clang-format off */
#define RECORD(name, doc) {0, NULL, #name, doc, (const struct field_spec[]){
#define MESSAGE(number, TYPE, name, doc) {number, #TYPE, #name, doc, (const struct field_spec[]){
#define SIGNAL(number, TYPE, doc) {number, #TYPE, NULL, doc, (const struct field_spec[]){END
#define END {SPEC_END}}},
#define NUMBER(field, low, high, ...) {SPEC_NUMBER, #field, low, high, NULL, __VA_ARGS__},
#define COUNT(field, ...) {SPEC_NUMBER, #field, 0, INT32_MAX, NULL, __VA_ARGS__},
#define WIDE(field, ...) {SPEC_NUMBER, #field, INT64_MIN, INT64_MAX, NULL, __VA_ARGS__},
#define FLAG(field, ...) {SPEC_FLAG, #field, 0, 1, NULL, __VA_ARGS__},
#define TEXT(field, size, ...) {SPEC_TEXT, #field, 0, (size) - 1, NULL, __VA_ARGS__},
#define BYTES(field, size, ...) {SPEC_BYTES, #field, size, size, NULL, __VA_ARGS__},
#define BLOB(field, most, ...) {SPEC_BLOB, #field, 0, most, NULL, __VA_ARGS__},
#define PART(field, record, ...) {SPEC_RECORD, #field, 0, 0, #record, __VA_ARGS__},
#define LIST(field, record, most, ...) {SPEC_LIST, #field, 0, most, #record, __VA_ARGS__},
const struct record_spec message_specs[] = {
#include "proto/messages.def"
};
/* clang-format on */

const int message_spec_count = COUNT_OF(message_specs);

const char *message_spec_type_name(enum spec_type type)
{
    static const char *const names[] = {
        [SPEC_END] = "",          [SPEC_NUMBER] = "number", [SPEC_FLAG] = "flag",
        [SPEC_TEXT] = "text",     [SPEC_BYTES] = "bytes",   [SPEC_BLOB] = "blob",
        [SPEC_RECORD] = "record", [SPEC_LIST] = "list",
    };
    return names[type];
}

#include "proto/message.h"

#include <string.h>

#include "proto/encoding/codec.h"

/* clang-format off */
#define RECORD(name, ...) \
    static void visit_##name(struct codec *codec, void *record) { struct name *it = record;
#define MESSAGE(number, TYPE, name, ...) RECORD(name, __VA_ARGS__)
#define SIGNAL(number, TYPE, ...)
#define END }
#define NUMBER(field, low, high, ...) codec_number(codec, &it->field, low, high);
#define COUNT(field, ...) NUMBER(field, 0, INT32_MAX, __VA_ARGS__)
#define WIDE(field, ...) codec_wide(codec, &it->field);
#define FLAG(field, ...) codec_flag(codec, &it->field);
#define TEXT(field, size, ...) codec_text(codec, it->field, sizeof it->field);
#define BYTES(field, size, ...) codec_bytes(codec, it->field, sizeof it->field);
#define BLOB(field, most, ...) \
    NUMBER(field##_size, 0, most, __VA_ARGS__) \
    codec_bytes(codec, it->field, (size_t)it->field##_size);
#define PART(field, record, ...) codec_record(codec, &it->field, visit_##record);
#define LIST(field, record, most, ...) \
    codec_list(codec, it->field, sizeof it->field[0], &it->field##_count, most, visit_##record);
#include "proto/messages.def"

static const struct {
    const char *name; /* NULL for a number that is not in use */
    codec_visitor *visit;
    size_t size;
} types[MESSAGE_TYPE_LIMIT] = {
#define MESSAGE(number, TYPE, name, ...) [number] = {#TYPE, visit_##name, sizeof(struct name)},
#define SIGNAL(number, TYPE, ...) [number] = {#TYPE},
#include "proto/messages_only.def"
};
/* clang-format on */

bool message_encode(struct encoded_message *encoded, enum message_type type, const void *body)
{
    struct codec codec = {.out = encoded->bytes, .at = 1, .end = sizeof encoded->bytes};
    encoded->bytes[0] = (uint8_t)type;

    /* Casting const away is safe: encoding doesn't change the record. */
    if (types[type].visit != NULL) {
        types[type].visit(&codec, (void *)body);
    }
    encoded->size = codec.at;
    return !codec.failed;
}

bool message_decode(struct message *message, const uint8_t *bytes, size_t size)
{
    message->type = MESSAGE_UNKNOWN;
    if (size == 0 || bytes[0] >= MESSAGE_TYPE_LIMIT || types[bytes[0]].name == NULL) {
        return size > 0;
    }

    struct codec codec = {.in = bytes, .at = 1, .end = size};
    message->type = bytes[0];
    if (types[message->type].visit != NULL) {
        void *body = (char *)message + offsetof(struct message, login);
        memset(body, 0, types[message->type].size);
        types[message->type].visit(&codec, body);
    }
    return !codec.failed;
}

const char *message_name(enum message_type type)
{
    return types[type].name;
}

void message_visit_room_settings(struct codec *codec, void *record)
{
    visit_room_settings(codec, record);
}

void message_visit_chat_line(struct codec *codec, void *record)
{
    visit_chat_line(codec, record);
}

void message_visit_score_line(struct codec *codec, void *record)
{
    visit_score_line(codec, record);
}

void message_visit_player_record(struct codec *codec, void *record)
{
    visit_player_record(codec, record);
}

#include "client/input/text_field.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

void text_field_start(struct text_field *field, const char *text, size_t limit)
{
    field->limit = MIN(limit, sizeof field->text - 1);
    text_copy(field->text, field->limit + 1, text);
    field->cursor = strlen(field->text);
}

static size_t character_before(const struct text_field *field, size_t offset)
{
    size_t start = 0;
    for (size_t at = 0; at < offset; at += text_character_size(field->text + at)) {
        start = at;
    }
    return start;
}

static size_t word_before(const struct text_field *field)
{
    size_t at = field->cursor;
    while (at > 0 && field->text[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && field->text[at - 1] != ' ') {
        at--;
    }
    return at;
}

static size_t word_after(const struct text_field *field)
{
    size_t at = field->cursor + strspn(field->text + field->cursor, " ");
    return at + strcspn(field->text + at, " ");
}

static void erase(struct text_field *field, size_t from, size_t to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = from;
}

static void insert(struct text_field *field, uint32_t character)
{
    uint8_t bytes[4];
    size_t size = (size_t)utf8proc_encode_char((int32_t)character, bytes);
    char *at = field->text + field->cursor;
    if (strlen(field->text) + size <= field->limit) {
        memmove(at + size, at, strlen(at) + 1);
        memcpy(at, bytes, size);
        field->cursor += size;
    }
}

void text_field_take_key(struct text_field *field, const struct key *key)
{
    size_t before = character_before(field, field->cursor);
    size_t after = field->cursor + text_character_size(field->text + field->cursor);

    if (key->character != 0) {
        insert(field, key->character);
    } else if (key_is(key, "backspace")) {
        erase(field, before, field->cursor);
    } else if (key_is(key, "delete")) {
        erase(field, field->cursor, after);
    } else if (key_is(key, "ctrl-w") || key_is(key, "alt-backspace")) {
        erase(field, word_before(field), field->cursor);
    } else if (key_is(key, "alt-d") || key_is(key, "alt-delete")) {
        erase(field, field->cursor, word_after(field));
    } else if (key_is(key, "alt-b") || key_is(key, "alt-left")) {
        field->cursor = word_before(field);
    } else if (key_is(key, "alt-f") || key_is(key, "alt-right")) {
        field->cursor = word_after(field);
    } else if (key_is(key, "ctrl-u")) {
        erase(field, 0, field->cursor);
    } else if (key_is(key, "left")) {
        field->cursor = before;
    } else if (key_is(key, "right")) {
        field->cursor = after;
    } else if (key_is(key, "home") || key_is(key, "ctrl-a")) {
        field->cursor = 0;
    } else if (key_is(key, "end") || key_is(key, "ctrl-e")) {
        field->cursor = strlen(field->text);
    }
}

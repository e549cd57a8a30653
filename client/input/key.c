#include "client/input/key.h"

#include "base/text.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    ESCAPE = 0x1B,
    DELETE = 0x7F,
    LETTERS = 26
};

bool key_from_character(struct key *key, int32_t character)
{
    if (character == '\r' || character == '\n') {
        TEXT_COPY(key->name, "enter");
    } else if (character == '\b' || character == DELETE) {
        TEXT_COPY(key->name, "backspace");
    } else if (character == '\t') {
        TEXT_COPY(key->name, "tab");
    } else if (character == ESCAPE) {
        TEXT_COPY(key->name, "esc");
    } else if (character >= 1 && character <= LETTERS) {
        TEXT_FORMAT(key->name, "ctrl-%c", 'a' + character - 1);
    } else if (!text_codepoint_is_clean(character)) {
        return false;
    } else if (character == ' ') {
        TEXT_COPY(key->name, "space");
        key->character = ' ';
    } else {
        key->name[utf8proc_encode_char(utf8proc_tolower(character), (uint8_t *)key->name)] = '\0';
        key->character = (uint32_t)character;
    }
    return true;
}

void key_add_modifier(struct key *key, const char *prefix)
{
    struct key plain = *key;
    TEXT_FORMAT(key->name, "%s%s", prefix, plain.name);
    key->character = 0;
}

const char *key_label(char *label, size_t size, const char *name)
{
    text_copy(label, size, name);
    for (char *at = label; *at != '\0'; at++) {
        if ((at == label || at[-1] == '-' || at[-1] == '/') && (unsigned char)*at < 0x80) {
            *at = (char)toupper(*at);
        }
    }
    return label;
}

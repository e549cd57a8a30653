/* A key, by name, whether it came from a terminal or a window. */
#pragma once

#include "client/input/action.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum stroke {
    STROKE_TAP, /* a press or a repeat, with no release to follow */
    STROKE_DOWN,
    STROKE_REPEAT,
    STROKE_UP,
};

enum key_kind {
    KEY_KIND_KEY,
    KEY_KIND_PASTED,    /* one character of a paste, which must trigger nothing */
    KEY_KIND_POSITION,  /* the terminal's answer to a query of the cursor position */
    KEY_KIND_UNFOCUSED, /* no release will come for the keys that are down */
    KEY_KIND_MOUSE, /* named "left" or "right" for a button, "up" or "down" for the wheel, or "" */
};

struct key {
    enum key_kind kind;
    char name[KEY_NAME_SIZE]; /* such as "up", "enter", "ctrl-c", "alt-b", "q" */
    uint32_t character;       /* what it types, or 0 */
    char us_character; /* what a US keyboard has in its place, if it goes by its place; or 0 */
    enum stroke stroke;
    int column; /* of a position or the mouse, from 1 */
    int row;
};

static inline bool key_is(const struct key *key, const char *name)
{
    return strcmp(key->name, name) == 0;
}

static inline bool key_has_alt(const struct key *key)
{
    return strncmp(key->name, "alt-", strlen("alt-")) == 0;
}

/* Names the key that sends this character or control code. False if none does. */
bool key_from_character(struct key *key, int32_t character);

/* Puts such as "alt-" before its name. It then types nothing. */
void key_add_modifier(struct key *key, const char *prefix);

/* A key's name as people write it, such as "Esc" or "Shift-Left". */
const char *key_label(char *label, size_t size, const char *name);

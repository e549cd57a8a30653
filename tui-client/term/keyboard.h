/* Turns a terminal's bytes into keys, whichever way it spells them: plain, VT sequences in either
 * cursor or keypad mode, the kitty keyboard protocol, or a paste. A sequence may be split between
 * reads. It does no input or output of its own. */
#pragma once

#include <string.h>

#include "client/input/key.h"

enum {
    ESCAPE_WAIT_MS = 25
};

/* A zeroed one is ready. */
struct keyboard {
    uint8_t waiting[4096];
    size_t start;
    size_t end;
    int64_t fed_ms;
    bool after_return;
    bool in_paste;
    bool in_burst; /* the rest of this read looks like a paste */

    /* The kitty protocol. */
    bool has_kitty;
    bool reports_releases;
    bool is_in_text_mode; /* as last asked for */
    int held_code;        /* of the last key pressed, until its release; or 0 */
};

/* Asks for the kitty protocol with every key's press, repeat, release, place and text, and whether
 * that was understood. With releases alone, kitty before 0.33 would report those of Enter, Tab and
 * Backspace as second presses. */
#define KEYBOARD_KITTY_ON "\x1b[>31u\x1b[?u"
#define KEYBOARD_KITTY_OFF "\x1b[<u"

/* What to send to the terminal, usually nothing, so that it reports keys as befits `typing`. A text
 * field gets plain text, as dead keys and input methods make it, and no releases. */
const char *keyboard_change_mode(struct keyboard *keyboard, bool typing);

/* How many bytes it can take. */
size_t keyboard_room(struct keyboard *keyboard);
void keyboard_feed(struct keyboard *keyboard, const uint8_t *bytes, size_t size, int64_t now_ms);

/* `typing` says that a text field has the keys. Otherwise a burst of varied text is taken for a
 * paste, for the terminals that don't announce one. */
bool keyboard_next(struct keyboard *keyboard, bool typing, int64_t now_ms, struct key *key);

/* When an unfinished sequence stops waiting for its rest. */
int64_t keyboard_due_ms(const struct keyboard *keyboard);

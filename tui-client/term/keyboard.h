/* Turns a terminal's bytes into keys, whichever way it spells them: plain, VT sequences in either
 * cursor mode, the kitty keyboard protocol, or a paste. A sequence may be split between reads. */
#pragma once

#include <string.h>

#include "client/helm.h"
#include "client/ui/key.h"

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
    bool reports_releases;
};

/* How many bytes it can take. */
size_t keyboard_room(struct keyboard *keyboard);
void keyboard_feed(struct keyboard *keyboard, const uint8_t *bytes, size_t size, int64_t now_ms);

/* `typing` says that a text field has the keys. Otherwise a burst of varied text is taken for a
 * paste, for the terminals that don't announce one. */
bool keyboard_next(struct keyboard *keyboard, bool typing, int64_t now_ms, struct key *key);

/* When an unfinished sequence stops waiting for its rest. */
int64_t keyboard_due_ms(const struct keyboard *keyboard);

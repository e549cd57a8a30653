/* Which characters a terminal can show, as its name, its locale and one measurement tell. It does
 * no input or output of its own, and nothing waits for the measurement. */
#pragma once

#include "client/options/options.h"
#include "tui-client/term/canvas.h"

/* Four letters that are always narrow and two symbols of ambiguous width, a query of where that
 * left the cursor, and the line wiped again. It must be the first query that is sent. */
#define REPERTOIRE_PROBE "\rääää●─\x1b[6n\r\x1b[K"

/* What the player's locale says. Many SSH clients pass none on. */
enum encoding {
    ENCODING_UNKNOWN,
    ENCODING_UTF8,
    ENCODING_OTHER
};

struct repertoire {
    bool may_send_unicode;
    enum encoding encoding;
    bool has_few_symbols;
    bool wide_ambiguous;
    bool awaits_answer; /* to the probe, which is to be sent only if this starts out true */
};

/* Whether a value such as LANG's says so in its name. */
bool repertoire_locale_names_utf8(const char *locale);

/* `type` is TERM, or NULL. */
void repertoire_init(struct repertoire *repertoire, const char *type, enum encoding encoding,
                     bool may_send_unicode);

/* Takes the column of any cursor report. Returns whether the screen has to be drawn afresh. */
bool repertoire_take_answer(struct repertoire *repertoire, int column);

/* Tells the canvas what to draw with, given the player's option and the canvas's `thin`. */
void repertoire_apply(const struct repertoire *repertoire, enum glyphs glyphs,
                      struct canvas *canvas);

#include "tui-client/term/repertoire.h"

#include <string.h>

enum {
    /* Where the probe leaves the cursor. Read a byte at a time, it goes further than either. */
    NARROW_COLUMN = 7,
    WIDEST_COLUMN = 9,
};

/* A system console's font holds a few hundred characters. No query tells which. */
static bool is_console(const char *type)
{
    static const char *const prefixes[] = {"linux", "screen.linux", "cons", "wsvt",
                                           "sun",   "hurd",         "mach", "pcansi"};

    for (int i = 0; type != NULL && i < COUNT_OF(prefixes); i++) {
        if (strncmp(type, prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

bool repertoire_locale_names_utf8(const char *locale)
{
    return strcasestr(locale, "utf-8") != NULL || strcasestr(locale, "utf8") != NULL;
}

void repertoire_init(struct repertoire *repertoire, const char *type, enum encoding encoding,
                     bool may_send_unicode)
{
    *repertoire =
        (struct repertoire){.may_send_unicode = may_send_unicode,
                            .encoding = encoding,
                            .has_few_symbols = is_console(type),
                            .awaits_answer = may_send_unicode && encoding != ENCODING_OTHER};
}

bool repertoire_take_answer(struct repertoire *repertoire, int column)
{
    bool is_probes = repertoire->awaits_answer;
    repertoire->awaits_answer = false;
    if (!is_probes || column < NARROW_COLUMN || column > WIDEST_COLUMN) {
        return false;
    }

    bool was_unknown = repertoire->encoding == ENCODING_UNKNOWN;
    repertoire->encoding = ENCODING_UTF8;
    repertoire->wide_ambiguous = column > NARROW_COLUMN;
    return was_unknown || repertoire->wide_ambiguous;
}

void repertoire_apply(const struct repertoire *repertoire, enum glyphs glyphs,
                      struct canvas *canvas)
{
    bool is_automatic = glyphs == GLYPHS_AUTO;
    bool wants_text =
        is_automatic ? repertoire->encoding == ENCODING_UTF8 : glyphs == GLYPHS_UNICODE;
    bool wants_symbols = !is_automatic || (!repertoire->has_few_symbols && !canvas->thin);

    /* A picture is made of single cells, so no option can put wide symbols in it. */
    canvas->wide_ambiguous = repertoire->wide_ambiguous;
    canvas->unicode_text = wants_text && repertoire->may_send_unicode;
    canvas->unicode = canvas->unicode_text && wants_symbols && !repertoire->wide_ambiguous;
}

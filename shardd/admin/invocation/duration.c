#include "shardd/admin/invocation/duration.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"

enum {
    LONGEST_S = INT32_MAX,
    MOST_SPELLINGS = 3
};

/* A month has no letter, and is written in days. */
static const struct unit {
    const char *letter;
    int seconds;
    int letters_each;
    const char *spellings[MOST_SPELLINGS];
} units[] = {
    {"s", 1, 1, {"second", "sec"}},       {"m", S_PER_MINUTE, 1, {"minute", "min"}},
    {"h", S_PER_HOUR, 1, {"hour", "hr"}}, {"d", S_PER_DAY, 1, {"day"}},
    {"w", 7 * S_PER_DAY, 1, {"week"}},    {"y", 365 * S_PER_DAY, 1, {"year"}},
    {"d", S_PER_DAY, 30, {"month"}},
};

bool duration_parse(const char *word, int64_t *seconds)
{
    char *letter;
    int64_t count = strtoll(word, &letter, 10);
    for (const struct unit *unit = units; unit < units + COUNT_OF(units); unit++) {
        if (strcasecmp(letter, unit->letter) == 0 && count > 0 &&
            count <= LONGEST_S / unit->seconds) {
            *seconds = count * unit->seconds;
            return true;
        }
    }

    *seconds = 0;
    return strcasecmp(word, "forever") == 0;
}

/* Whether a word is this one, apart from a plural and any punctuation after it. */
static bool is_word(const char *word, const char *wanted, bool may_be_plural)
{
    size_t length = strlen(wanted);
    if (strncasecmp(word, wanted, length) != 0) {
        return false;
    }

    const char *rest = word + length;
    if (may_be_plural && tolower((unsigned char)*rest) == 's') {
        rest++;
    }
    return rest[strspn(rest, ".,;:!)")] == '\0';
}

static const struct unit *unit_named(const char *word)
{
    for (const struct unit *unit = units; unit < units + COUNT_OF(units); unit++) {
        bool matches = is_word(word, unit->letter, false);
        for (const char *const *spelling = unit->spellings; *spelling != NULL; spelling++) {
            matches = matches || is_word(word, *spelling, true);
        }
        if (matches) {
            return unit;
        }
    }
    return NULL;
}

/* The number that a word begins with, or 0. `rest` gets what follows it. */
static int64_t read_count(const char *word, const char **rest)
{
    static const struct {
        const char *word;
        int count;
    } spelled[] = {{"a", 1}, {"an", 1}, {"one", 1}, {"two", 2}, {"three", 3}, {"ten", 10}};

    for (int i = 0; i < COUNT_OF(spelled); i++) {
        if (strcasecmp(word, spelled[i].word) == 0) {
            *rest = "";
            return spelled[i].count;
        }
    }

    char *end;
    int64_t count = strtoll(word + strspn(word, "("), &end, 10);
    *rest = end;
    return count <= LONGEST_S ? count : 0;
}

bool duration_find(const char *const *words, int count, char found[DURATION_TEXT_SIZE])
{
    for (int i = 0; i < count; i++) {
        const char *rest;
        int64_t amount = read_count(words[i], &rest);
        const struct unit *unit = unit_named(*rest == '\0' && i + 1 < count ? words[i + 1] : rest);
        if (amount > 0 && unit != NULL) {
            text_format(found, DURATION_TEXT_SIZE, "%lld%s", (long long)amount * unit->letters_each,
                        unit->letter);
            return true;
        }
    }
    return false;
}

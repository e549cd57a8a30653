/* How long a ban or mute lasts, as moderators write it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Reads a word such as 90s, 7d or "forever", which is 0. */
bool duration_parse(const char *word, int64_t *seconds);

enum {
    DURATION_TEXT_SIZE = 32
};

/* Looks in a reason for a length of time, written in any usual way: 7d, 7days, "7 days", "a week".
 * Returns whether there is one, which it writes as duration_parse() would take it. */
bool duration_find(const char *const *words, int count, char found[DURATION_TEXT_SIZE]);

/* The rules for text. Clean text is valid UTF-8 without control characters or direction overrides,
 * and every function here that writes text writes it clean and cuts it only between characters. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/macros.h"

/* Copies `length` bytes, with U+FFFD for whatever isn't clean and a space for a tab or line end. */
void text_clean(char *to, size_t to_size, const char *from, size_t length);
void text_copy(char *to, size_t to_size, const char *from);

PRINTF_LIKE(3, 4) void text_format(char *to, size_t to_size, const char *format, ...);
PRINTF_LIKE(3, 0) void text_vformat(char *to, size_t to_size, const char *format, va_list values);
PRINTF_LIKE(3, 4) void text_append(char *to, size_t to_size, const char *format, ...);

#define TEXT_COPY(array, from) text_copy(array, sizeof(array), from)
#define TEXT_FORMAT(array, ...) text_format(array, sizeof(array), __VA_ARGS__)
#define TEXT_APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)

bool text_codepoint_is_clean(int32_t codepoint);

/* The size in bytes of the first character as a reader sees it, combining marks included. */
size_t text_character_size(const char *text);

/* Terminal columns, by Unicode's tables. */
int text_width(const char *text);

/* Removes blanks from both ends, in place, and returns the new start. */
char *text_trim(char *text);

/* In place: whatever stands between "://" and the last "@" becomes "*". */
void text_hide_password(char *text);

/* In place: whatever follows the "://" of each http or https URL becomes "*", up to a blank. */
void text_hide_web_address(char *text);

/* Reads a whole decimal number. False if anything else is there, or it is out of range. */
bool text_to_int(const char *text, int64_t low, int64_t high, int64_t *value);

/* How many single-byte edits turn one word into the other, ignoring case. For "did you mean". */
int text_distance(const char *a, const char *b);

/* Cuts a line into words in place, at blanks, except within quotes that begin a word. Returns how
 * many there are, or -1 if that is more than `most` or a quote is left open. */
int text_split_words(char *line, const char **words, int most);

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    /* More marks than any script stacks on a letter. The rest would smear over other lines. */
    MAX_STACKED_MARKS = 8,
    FORMAT_SIZE = 2048,
    MAX_WORD_LENGTH = 63,
};

static bool changes_direction(int32_t codepoint)
{
    return (codepoint >= 0x202A && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069) || codepoint == 0x200E ||
           codepoint == 0x200F || codepoint == 0x061C;
}

bool text_codepoint_is_clean(int32_t codepoint)
{
    if (!utf8proc_codepoint_valid(codepoint) || changes_direction(codepoint)) {
        return false;
    }

    utf8proc_category_t category = utf8proc_category(codepoint);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_ZL &&
           category != UTF8PROC_CATEGORY_ZP;
}

/* Reads one codepoint as it will be shown, and returns the bytes that it took. */
static size_t read_clean(const char *from, size_t length, int32_t *codepoint)
{
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)from, (utf8proc_ssize_t)length, codepoint);
    if (size <= 0) {
        *codepoint = REPLACEMENT_CHARACTER;
        return 1;
    }

    if (*codepoint == '\t' || *codepoint == '\n' || *codepoint == '\r') {
        *codepoint = ' ';
    } else if (!text_codepoint_is_clean(*codepoint)) {
        *codepoint = REPLACEMENT_CHARACTER;
    }
    return (size_t)size;
}

static bool is_printable_ascii(const char *text, size_t length)
{
    size_t count = 0;
    while (count < length && text[count] >= ' ' && text[count] <= '~') {
        count++;
    }
    return count == length;
}

void text_clean(char *to, size_t to_size, const char *from, size_t length)
{
    if (length < to_size && is_printable_ascii(from, length)) {
        memmove(to, from, length);
        to[length] = '\0';
        return;
    }

    size_t written = 0;
    size_t character_start = 0;
    int32_t previous = 0;
    int32_t break_state = 0;
    int marks = 0;

    for (size_t read = 0; read < length;) {
        int32_t codepoint;
        read += read_clean(from + read, length - read, &codepoint);

        marks = utf8proc_charwidth(codepoint) == 0 ? marks + 1 : 0;
        if (marks > MAX_STACKED_MARKS) {
            continue;
        }
        if (utf8proc_grapheme_break_stateful(previous, codepoint, &break_state)) {
            character_start = written;
        }
        previous = codepoint;

        uint8_t encoded[4];
        size_t size = (size_t)utf8proc_encode_char(codepoint, encoded);
        if (written + size >= to_size) {
            written = character_start;
            break;
        }
        memcpy(to + written, encoded, size);
        written += size;
    }
    to[written] = '\0';
}

void text_copy(char *to, size_t to_size, const char *from)
{
    text_clean(to, to_size, from, strlen(from));
}

void text_vformat(char *to, size_t to_size, const char *format, va_list values)
{
    char raw[FORMAT_SIZE];
    vsnprintf(raw, sizeof raw, format, values);
    text_copy(to, to_size, raw);
}

void text_format(char *to, size_t to_size, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    text_vformat(to, to_size, format, values);
    va_end(values);
}

void text_append(char *to, size_t to_size, const char *format, ...)
{
    size_t used = strlen(to);
    va_list values;
    va_start(values, format);
    text_vformat(to + used, to_size - used, format, values);
    va_end(values);
}

size_t text_character_size(const char *text)
{
    size_t length = strlen(text);
    size_t size = 0;
    int32_t previous = 0;
    int32_t break_state = 0;

    while (size < length) {
        int32_t codepoint;
        size_t step = read_clean(text + size, length - size, &codepoint);
        if (size > 0 && utf8proc_grapheme_break_stateful(previous, codepoint, &break_state)) {
            break;
        }
        previous = codepoint;
        size += step;
    }
    return size;
}

int text_width(const char *text)
{
    int width = 0;
    for (size_t left = strlen(text); left > 0;) {
        int32_t codepoint;
        size_t step = read_clean(text, left, &codepoint);
        width += utf8proc_charwidth(codepoint);
        text += step;
        left -= step;
    }
    return width;
}

/* Word processors and web pages leave no-break spaces where a person sees a plain one. */
static size_t blank_size(const char *text)
{
    if (strncmp(text, "\xC2\xA0", 2) == 0) {
        return 2;
    }
    return *text != '\0' && strchr(" \t\r\n\v\f", *text) != NULL ? 1 : 0;
}

char *text_trim(char *text)
{
    while (blank_size(text) > 0) {
        text += blank_size(text);
    }

    char *end = text;
    for (char *at = text; *at != '\0';) {
        size_t blank = blank_size(at);
        at += MAX(blank, 1);
        if (blank == 0) {
            end = at;
        }
    }
    *end = '\0';
    return text;
}

bool text_to_int(const char *text, int64_t low, int64_t high, int64_t *value)
{
    char *end;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || parsed < low || parsed > high) {
        return false;
    }

    *value = parsed;
    return true;
}

int text_distance(const char *a, const char *b)
{
    int a_length = (int)strnlen(a, MAX_WORD_LENGTH);
    int b_length = (int)strnlen(b, MAX_WORD_LENGTH);
    int row[MAX_WORD_LENGTH + 1] = {0};
    for (int j = 0; j <= b_length; j++) {
        row[j] = j;
    }

    for (int i = 1; i <= a_length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            bool differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int replaced = differs ? diagonal + 1 : diagonal;
            int best = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[b_length];
}

int text_split_words(char *line, const char **words, int most)
{
    static const char blanks[] = " \t";
    int count = 0;

    for (line += strspn(line, blanks); *line != '\0'; line += strspn(line, blanks)) {
        bool quoted = *line == '"' || *line == '\'';
        char *end = quoted ? strchr(line + 1, *line) : line + strcspn(line, blanks);
        if (end == NULL || count == most) {
            return -1;
        }

        words[count++] = quoted ? line + 1 : line;
        line = *end != '\0' ? end + 1 : end;
        *end = '\0';
    }
    return count;
}

void text_hide_password(char *text)
{
    char *scheme_end = strstr(text, "://");
    char *at = strrchr(text, '@');
    if (scheme_end != NULL && at != NULL && at > scheme_end + 3) {
        scheme_end[3] = '*';
        memmove(scheme_end + 4, at, strlen(at) + 1);
    }
}

void text_hide_web_address(char *text)
{
    for (char *at = text; (at = strcasestr(at, "http")) != NULL;) {
        at += strlen("http");
        at += *at == 's' || *at == 'S' ? 1 : 0;
        size_t length = strncmp(at, "://", strlen("://")) == 0 ? strcspn(at, " ") : 0;
        if (length > strlen("://")) {
            at[strlen("://")] = '*';
            memmove(at + strlen("://*"), at + length, strlen(at + length) + 1);
        }
    }
}

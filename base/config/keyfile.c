#include "base/config/keyfile.h"

#include <ctype.h>
#include <iconv.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"

/* inih finds sections and keys. Values are taken from the whole line, because inih cuts lines at
 * 199 bytes and sees comments inside quotes. */
struct parser {
    const char *label;
    const char *rest;
    char whole_line[KEYFILE_MAX_LINE];
    int line;
    keyfile_handler *handler;
    void *context;
    struct error *error;
    int failed_line;
};

/* Windows tools write UTF-16 when asked for "Unicode". Replaces `*text`; false if it is damaged. */
static bool convert_from_utf16(char **text, size_t *size)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return false;
    }

    size_t room = *size * 2;
    char *converted = memory_new(room + 1, 1);
    char *in = *text;
    char *out = converted;
    bool whole = iconv(converter, &in, size, &out, &room) != (size_t)-1;
    iconv_close(converter);

    free(*text);
    *text = converted;
    *size = (size_t)(out - converted);
    return whole;
}

static void unify_line_ends(char *text)
{
    const char *from = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    for (; *from != '\0'; from++) {
        if (from[0] != '\r') {
            *text++ = *from;
        } else if (from[1] != '\n') {
            *text++ = '\n';
        }
    }
    *text = '\0';
}

char *keyfile_load(const char *path, struct error *error)
{
    size_t size;
    char *text = file_read(path, KEYFILE_MAX_SIZE, &size, error);
    if (text == NULL) {
        return NULL;
    }

    bool is_utf16 = strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0;
    if ((is_utf16 && !convert_from_utf16(&text, &size)) || strlen(text) != size) {
        error_set(error, "%s is not a text file; save it as UTF-8", path);
        free(text);
        return NULL;
    }

    unify_line_ends(text);
    return text;
}

static char *read_line(char *line, int line_size, void *stream)
{
    struct parser *parser = stream;
    if (*parser->rest == '\0' || parser->failed_line != 0) {
        return NULL;
    }

    size_t length = strcspn(parser->rest, "\n");
    parser->line++;
    if (length >= sizeof parser->whole_line) {
        error_set(parser->error, "the line is longer than %d bytes", KEYFILE_MAX_LINE - 1);
        parser->failed_line = parser->line;
        return NULL;
    }

    memcpy(parser->whole_line, parser->rest, length);
    parser->whole_line[length] = '\0';
    parser->rest += length;
    if (*parser->rest == '\n') {
        parser->rest++;
    }

    /* inih would take an indented line as the rest of the one before. */
    snprintf(line, (size_t)line_size - 1, "%s", text_trim(parser->whole_line));
    return line;
}

/* A comment needs a blank before it, so that "a;b" is text, as is "Room #1". */
static bool starts_comment(const char *at)
{
    bool after_blank = at[-1] == ' ' || at[-1] == '\t';
    return after_blank && (at[0] == ';' || (at[0] == '#' && !isdigit((unsigned char)at[1])));
}

/* Returns what lies between quotes that enclose the whole value, or NULL. */
static char *unquote(char *value)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

    for (int i = 0; i < COUNT_OF(pairs); i++) {
        size_t quote_size = strlen(pairs[i][0]);
        if (strncmp(value, pairs[i][0], quote_size) != 0) {
            continue;
        }

        char *inner = value + quote_size;
        for (char *end = strstr(inner, pairs[i][1]); end != NULL;
             end = strstr(end + 1, pairs[i][1])) {
            const char *after = end + quote_size + strspn(end + quote_size, " \t");
            if (*after == '\0' || *after == '#' || *after == ';') {
                *end = '\0';
                return inner;
            }
        }
    }
    return NULL;
}

/* A lone # or ; after a tab or two blanks is surely a comment, and not part of the value. */
static bool is_plainly_comment(const char *at)
{
    bool is_set_off = at[-1] == '\t' || isblank((unsigned char)at[-2]);
    return is_set_off && (at[1] == '\0' || isblank((unsigned char)at[1]));
}

/* Sets the entry's `value` and `doubtful_comment`, which point into the line. */
static void read_value(struct keyfile_entry *entry, char *line)
{
    char *value = text_trim(line + strcspn(line, "=:") + 1);
    entry->value = unquote(value);
    if (entry->value != NULL) {
        return;
    }

    char *at = value;
    while (*at != '\0' && !starts_comment(at)) {
        at++;
    }
    if (*at != '\0') {
        entry->doubtful_comment = is_plainly_comment(at) ? NULL : at;
        at[-1] = '\0';
    }
    entry->value = at == value ? "" : text_trim(value);
}

void keyfile_warn_if_cut(const struct keyfile_entry *entry)
{
    if (entry->doubtful_comment != NULL) {
        log_warning("%s:%d: '%s' is read as a comment. To keep it in %s, put the whole value in "
                    "quotes",
                    entry->file, entry->line, entry->doubtful_comment, entry->key);
    }
}

static bool is_utf8(const char *text)
{
    while (*text != '\0') {
        int32_t codepoint;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &codepoint);
        if (size <= 0) {
            return false;
        }
        text += size;
    }
    return true;
}

static const char *lower_case(char *to, size_t to_size, const char *word)
{
    text_copy(to, to_size, word);
    char *trimmed = text_trim(to);
    for (char *at = trimmed; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return trimmed;
}

static int take_entry(void *user, const char *section, const char *key, const char *cut_value)
{
    (void)cut_value;
    struct parser *parser = user;
    char section_text[INI_MAX_LINE];
    char key_text[INI_MAX_LINE];
    struct keyfile_entry entry = {
        .section = lower_case(section_text, sizeof section_text, section),
        .key = lower_case(key_text, sizeof key_text, key),
        .file = parser->label,
        .line = parser->line,
    };
    read_value(&entry, parser->whole_line);
    for (char *gap = strpbrk(key_text, "- "); gap != NULL; gap = strpbrk(gap, "- ")) {
        *gap = '_';
    }

    bool taken = is_utf8(entry.value)
                     ? parser->handler(parser->context, &entry, parser->error)
                     : FAIL(parser->error, "this is not UTF-8; save the file as UTF-8");
    if (!taken) {
        parser->failed_line = parser->line;
    }
    return taken;
}

bool keyfile_parse(const char *label, const char *text, keyfile_handler *handler, void *context,
                   struct error *error)
{
    struct parser parser = {
        .label = label, .rest = text, .handler = handler, .context = context, .error = error};
    int first_bad_line = ini_parse_stream(read_line, &parser, take_entry, &parser);
    if (first_bad_line != 0 && first_bad_line != parser.failed_line) {
        return FAIL(error, "%s:%d: expected 'key = value', a [section] or a # comment", label,
                    first_bad_line);
    }
    if (parser.failed_line != 0) {
        error_prefix(error, "%s:%d", label, parser.failed_line);
        return false;
    }
    return true;
}

bool keyfile_read(const char *path, keyfile_handler *handler, void *context, struct error *error)
{
    char *text = keyfile_load(path, error);
    bool parsed = text != NULL && keyfile_parse(path, text, handler, context, error);
    free(text);
    return parsed;
}

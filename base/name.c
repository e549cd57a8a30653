#include "base/name.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

const char name_rule[] =
    "A name has 1 to 20 letters or digits, and may use _ - . and single spaces between words.";

typedef uint8_t *normal_form(const uint8_t *text);

static bool normalise(char *to, size_t to_size, const char *text, normal_form *form)
{
    char *result = (char *)form((const uint8_t *)text);
    bool fits = result != NULL && strlen(result) < to_size;
    if (fits) {
        memcpy(to, result, strlen(result) + 1);
    }
    free(result);
    return fits;
}

/* Takes the next codepoint from valid UTF-8. */
static int32_t take_codepoint(const char **text)
{
    int32_t codepoint;
    *text += utf8proc_iterate((const uint8_t *)*text, -1, &codepoint);
    return codepoint;
}

static bool is_mark(int32_t codepoint)
{
    utf8proc_category_t category = utf8proc_category(codepoint);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC;
}

static bool is_letter_or_digit(int32_t codepoint)
{
    utf8proc_category_t category = utf8proc_category(codepoint);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

static bool has_allowed_codepoints(const char *text)
{
    int32_t previous = ' ';
    while (*text != '\0') {
        int32_t codepoint = take_codepoint(&text);
        bool allowed;
        if (utf8proc_get_property(codepoint)->ignorable) {
            allowed = false; /* such as the Hangul filler, a letter that shows nothing */
        } else if (codepoint == ' ' || is_mark(codepoint)) {
            allowed = previous != ' ';
        } else {
            allowed = is_letter_or_digit(codepoint) || codepoint == '_' || codepoint == '-' ||
                      codepoint == '.';
        }

        if (!allowed) {
            return false;
        }
        previous = codepoint;
    }
    return previous != ' ';
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text != '\0'; text += text_character_size(text)) {
        count++;
    }
    return count;
}

bool name_fold(char folded[NAME_KEY_SIZE], const char *text)
{
    return normalise(folded, NAME_KEY_SIZE, text, utf8proc_NFKC_Casefold);
}

bool name_parse(struct name *name, const char *text)
{
    char compatible[NAME_KEY_SIZE];
    char cleaned[NAME_SIZE];
    if (!normalise(name->shown, sizeof name->shown, text, utf8proc_NFC) ||
        !normalise(compatible, sizeof compatible, text, utf8proc_NFKC)) {
        return false;
    }

    TEXT_COPY(cleaned, name->shown);
    return strcmp(cleaned, name->shown) == 0 && has_allowed_codepoints(compatible) &&
           count_characters(name->shown) <= NAME_MAX_CHARACTERS && name_fold(name->folded, text);
}

struct name_label name_label(const char *name, bool is_program)
{
    struct name_label label;
    TEXT_FORMAT(label.text, "%s%s", is_program ? PROGRAM_LABEL : "", name);
    return label;
}

const char *name_without_label(const char *text)
{
    size_t length = strlen(PROGRAM_LABEL);
    return strncmp(text, PROGRAM_LABEL, length) == 0 ? text + length : text;
}

#include "base/config/setting.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

void setting_apply_defaults(const struct setting_table *table, void *values)
{
    for (int i = 0; i < table->count; i++) {
        struct error ignored;
        if (table->rows[i].fallback != NULL) {
            setting_parse(&table->rows[i], values, table->rows[i].fallback, &ignored);
        }
    }
}

const struct setting *setting_find(const struct setting_table *table, const char *key,
                                   struct error *error)
{
    const struct setting *nearest = &table->rows[0];
    for (int i = 0; i < table->count; i++) {
        const struct setting *row = &table->rows[i];
        if (strcasecmp(row->key, key) == 0) {
            return row;
        }
        if (text_distance(row->key, key) < text_distance(nearest->key, key)) {
            nearest = row;
        }
    }

    error_set(error, "unknown key '%s'; did you mean '%s'?", key, nearest->key);
    return NULL;
}

/* Not strtod(), which follows the locale and takes "nan" and hexadecimal. */
static bool read_decimal(const char *text, double *value)
{
    double sign = *text == '-' ? -1 : 1;
    if (*text == '-' || *text == '+') {
        text++;
    }

    double digits = 0;
    double divisor = 1;
    bool any_digit = false;
    bool after_point = false;
    for (; *text != '\0'; text++) {
        if (*text == '.' && !after_point) {
            after_point = true;
        } else if (isdigit((unsigned char)*text)) {
            digits = digits * 10 + (*text - '0');
            divisor *= after_point ? 10 : 1;
            any_digit = true;
        } else {
            return false;
        }
    }

    *value = sign * digits / divisor;
    return any_digit;
}

static bool parse_number(const struct setting *setting, int32_t *number, const char *text,
                         struct error *error)
{
    double value;
    bool whole = setting->scale == 0;
    bool valid = read_decimal(text, &value) && value >= setting->low && value <= setting->high;

    /* In much of the world "10.000" is ten thousand, so it is never taken for ten. */
    const char *point = strchr(text, '.');
    if (!valid || (whole && (value != floor(value) || (point != NULL && strlen(point + 1) == 3)))) {
        return FAIL(error, "%s must be a %s from %d to %d, not '%s'", setting->key,
                    whole ? "whole number" : "number like 2 or 2.5,", setting->low, setting->high,
                    text);
    }

    *number = (int32_t)lround(whole ? value : value * setting->scale);
    return true;
}

static bool parse_switch(const struct setting *setting, bool *on, const char *text,
                         struct error *error)
{
    static const char *const words[][2] = {
        {"false", "true"}, {"no", "yes"}, {"off", "on"}, {"0", "1"}, {"n", "y"}};

    for (int i = 0; i < COUNT_OF(words); i++) {
        for (int value = 0; value <= 1; value++) {
            if (strcasecmp(text, words[i][value]) == 0) {
                *on = value;
                return true;
            }
        }
    }
    return FAIL(error, "%s must be true or false, not '%s'", setting->key, text);
}

/* NULL after the last. */
static const char *choice_at(const struct setting *setting, int index)
{
    if (setting->name_choice == NULL) {
        return setting->choices[index];
    }
    return index <= setting->high ? setting->name_choice(index) : NULL;
}

static bool parse_choice(const struct setting *setting, int32_t *choice, const char *text,
                         struct error *error)
{
    char listed[SETTING_TEXT_SIZE] = "";
    for (int i = 0; choice_at(setting, i) != NULL; i++) {
        if (strcasecmp(text, choice_at(setting, i)) == 0) {
            *choice = i;
            return true;
        }
        TEXT_APPEND(listed, "%s%s", i > 0 ? ", " : "", choice_at(setting, i));
    }
    return FAIL(error, "%s must be one of %s, not '%s'", setting->key, listed, text);
}

bool setting_parse(const struct setting *setting, void *values, const char *text,
                   struct error *error)
{
    void *member = (char *)values + setting->offset;
    switch (setting->type) {
    case SETTING_NUMBER:
        return parse_number(setting, member, text, error);
    case SETTING_SWITCH:
        return parse_switch(setting, member, text, error);
    case SETTING_CHOICE:
        return parse_choice(setting, member, text, error);
    case SETTING_TEXT:
        break;
    }

    if (*text == '\0' && setting->fallback == NULL) {
        return FAIL(error, "%s must not be empty", setting->key);
    }
    if (strlen(text) >= setting->size) {
        return FAIL(error, "%s must be at most %zu bytes long", setting->key, setting->size - 1);
    }
    if (setting->check != NULL && !setting->check(text, error)) {
        error_prefix(error, "%s", setting->key);
        return false;
    }

    text_copy(member, setting->size, text);
    return true;
}

bool setting_assign(const struct setting_table *table, void *values, const char *key,
                    const char *text, struct error *error)
{
    const struct setting *setting = setting_find(table, key, error);
    return setting != NULL && setting_parse(setting, values, text, error);
}

int32_t setting_number(const struct setting *setting, const void *values)
{
    const void *member = (const char *)values + setting->offset;
    return setting->type == SETTING_SWITCH ? *(const bool *)member : *(const int32_t *)member;
}

void setting_set_number(const struct setting *setting, void *values, int32_t number)
{
    void *member = (char *)values + setting->offset;
    if (setting->type == SETTING_SWITCH) {
        *(bool *)member = number != 0;
    } else {
        *(int32_t *)member = number;
    }
}

/* A value from a later version, or from a faulty peer, may be none of ours. */
static const char *choice_name(const struct setting *setting, int32_t choice)
{
    for (int i = 0; choice_at(setting, i) != NULL; i++) {
        if (i == choice) {
            return choice_at(setting, i);
        }
    }
    return "unknown";
}

void setting_format(const struct setting *setting, const void *values, char text[SETTING_TEXT_SIZE])
{
    switch (setting->type) {
    case SETTING_NUMBER:
        text_format(text, SETTING_TEXT_SIZE, "%.10g",
                    (double)setting_number(setting, values) / MAX(setting->scale, 1));
        break;
    case SETTING_SWITCH:
        text_copy(text, SETTING_TEXT_SIZE, setting_number(setting, values) ? "true" : "false");
        break;
    case SETTING_CHOICE:
        text_copy(text, SETTING_TEXT_SIZE, choice_name(setting, setting_number(setting, values)));
        break;
    case SETTING_TEXT:
        text_copy(text, SETTING_TEXT_SIZE, (const char *)values + setting->offset);
        break;
    }
}

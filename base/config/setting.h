/* Tables that describe a struct's members as settings. One table gives a struct its defaults,
 * parsing, range checks, printing and help. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum setting_type {
    SETTING_NUMBER, /* int32_t */
    SETTING_SWITCH, /* bool */
    SETTING_CHOICE, /* int32_t, an index into `choices` */
    SETTING_TEXT,   /* char[] */
};

struct setting {
    const char *key;
    size_t offset;
    size_t size;
    enum setting_type type;
    const char *fallback; /* the default, as a person would write it; NULL if it must be given */
    int32_t low;          /* a number's range, as written */
    int32_t high;
    int32_t scale;              /* if set, a number may have decimals and is stored times this */
    const char *const *choices; /* ends with NULL */
    const char *help;
    bool (*check)(const char *text, struct error *error); /* if set, a text must pass it */

    /* Instead of `choices`, where another table has the names. It is asked from 0 to `high`. */
    const char *(*name_choice)(int index);
    const char *detail; /* a line of help, where `help` is only a label */
};

struct setting_table {
    const struct setting *rows;
    int count;
};

/* Starts a row for the member that has the key's name. */
#define SETTING_AT(type, member) #member, offsetof(type, member), SIZE_OF_MEMBER(type, member)

enum {
    SETTING_TEXT_SIZE = 512
};

void setting_apply_defaults(const struct setting_table *table, void *values);

/* Returns NULL for an unknown key, with an error that names the nearest known one. */
const struct setting *setting_find(const struct setting_table *table, const char *key,
                                   struct error *error);

/* Changes nothing when it refuses. */
bool setting_parse(const struct setting *setting, void *values, const char *text,
                   struct error *error);

/* Finds and parses. */
bool setting_assign(const struct setting_table *table, void *values, const char *key,
                    const char *text, struct error *error);

/* The stored value of a number, choice or switch. */
int32_t setting_number(const struct setting *setting, const void *values);
void setting_set_number(const struct setting *setting, void *values, int32_t number);

/* Writes the value as it would stand in a file. */
void setting_format(const struct setting *setting, const void *values,
                    char text[SETTING_TEXT_SIZE]);

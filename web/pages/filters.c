#include "web/pages/filters.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* One part of a path, or the value of an argument. */
static void percent_encode(const char *text, char result[FILTER_TEXT_SIZE])
{
    const char *end = result + FILTER_TEXT_SIZE - sizeof "%00";
    for (; *text != '\0' && result < end; text++) {
        unsigned char byte = (unsigned char)*text;
        if ((isascii(byte) && isalnum(byte)) || strchr("-._~", byte) != NULL) {
            *result++ = *text;
        } else {
            result += snprintf(result, sizeof "%00", "%%%02X", byte);
        }
    }
    *result = '\0';
}

const struct filter filters[] = {
    {"url", percent_encode},
    {NULL},
};

const struct filter *filter_find(const char *name)
{
    const struct filter *filter = filters;
    while (filter->name != NULL && strcmp(filter->name, name) != 0) {
        filter++;
    }
    return filter;
}

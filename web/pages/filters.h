/* The functions that a template can call, as in `var:url(room.name)`. What they give is escaped as
 * any other text is. */
#pragma once

#include <stddef.h>

enum {
    FILTER_TEXT_SIZE = 1024
};

struct filter {
    const char *name;
    void (*apply)(const char *text, char result[FILTER_TEXT_SIZE]); /* which begins empty */
};

/* The last has no name. */
extern const struct filter filters[];

const struct filter *filter_find(const char *name);

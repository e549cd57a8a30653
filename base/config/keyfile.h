/* Reads the `key = value` files that hold settings and assets, however an editor saved them: with a
 * byte order mark, any line ends, indentation, quotes or trailing comments. */
#pragma once

#include "base/error.h"

enum {
    KEYFILE_MAX_LINE = 2048,
    KEYFILE_MAX_SIZE = 256 * 1024
};

struct keyfile_entry {
    const char *section; /* "" before the first [section] */
    const char *key;     /* in lower case, with _ for - and spaces */
    const char *value;
    const char *doubtful_comment; /* what was cut from the value but may belong to it, or NULL */
    const char *file;
    int line;
};

/* For a value that is prose, such as "Join us in #general": logs a warning if it has a doubtful
 * comment. */
void keyfile_warn_if_cut(const struct keyfile_entry *entry);

/* Returns false with the error set to refuse an entry; the file and line are put in front. */
typedef bool keyfile_handler(void *context, const struct keyfile_entry *entry, struct error *error);

/* Reads a text file as UTF-8 with \n line ends and no byte order mark. Free the result. */
char *keyfile_load(const char *path, struct error *error);

/* Parses text from keyfile_load(). `label` names it in errors. */
bool keyfile_parse(const char *label, const char *text, keyfile_handler *handler, void *context,
                   struct error *error);

bool keyfile_read(const char *path, keyfile_handler *handler, void *context, struct error *error);

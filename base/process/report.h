/* Prints a command's answer: an object, an array of texts or of objects with the same keys, or an
 * object with such arrays in it. */
#pragma once

#include <jansson.h>

enum report_format {
    REPORT_TABLE,
    REPORT_JSON,
    REPORT_CSV
};

void report_print(FILE *out, json_t *value, enum report_format format);

/* Prints a command's answer: an object, or an array of objects with the same keys. */
#pragma once

#include <jansson.h>

enum output_format {
    OUTPUT_TABLE,
    OUTPUT_JSON,
    OUTPUT_CSV
};

void output_print(json_t *value, enum output_format format);

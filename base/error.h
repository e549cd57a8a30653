/* Why something failed, in words for a person: what happened, and what to do next. */
#pragma once

#include <stdbool.h>

#include "base/macros.h"

struct error {
    char text[768];
};

PRINTF_LIKE(2, 3) void error_set(struct error *error, const char *format, ...);

/* Puts context, such as a file and line, in front of the error's text. */
PRINTF_LIKE(2, 3) void error_prefix(struct error *error, const char *format, ...);

/* Sets the error and is false, for `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

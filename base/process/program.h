/* What every Hulldown program does alike: --help, --version, and how it reports failure. */
#pragma once

#include <getopt.h>

#include "base/macros.h"

enum {
    EXIT_USAGE = 2
};

struct program {
    const char *name;
    void (*print_help)(void);
    const struct option *flags; /* ends with PROGRAM_FLAGS_END */
};

enum {
    PROGRAM_FLAG_HELP = 'h',
    PROGRAM_FLAG_VERSION = 'V'
};

/* clang-format off */
#define PROGRAM_FLAGS_END \
    {"help", no_argument, NULL, PROGRAM_FLAG_HELP}, \
    {"version", no_argument, NULL, PROGRAM_FLAG_VERSION}, \
    {0}
/* clang-format on */

/* Returns the next of the program's own flags, or -1. Exits after --help, --version or a flag that
 * is unknown or lacks its value. */
int program_next_flag(const struct program *program, int argc, char **argv);

/* The current flag's value as a number. Exits if it isn't one within the range. */
int program_number(const struct program *program, const char *flag, int low, int high);

PRINTF_LIKE(2, 3)
_Noreturn void program_usage_error(const struct program *program, const char *format, ...);

/* Prints the reason and returns the exit status for a failure. */
int program_fail(const struct program *program, const char *reason);

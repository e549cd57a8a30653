#include "base/process/program.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

int program_next_flag(const struct program *program, int argc, char **argv)
{
    opterr = 0;
    int flag = getopt_long(argc, argv, ":h", program->flags, NULL);
    switch (flag) {
    case PROGRAM_FLAG_HELP:
        program->print_help();
        exit(EXIT_SUCCESS);
    case PROGRAM_FLAG_VERSION:
        printf("%s %s\n", program->name, HULLDOWN_VERSION);
        exit(EXIT_SUCCESS);
    case ':':
        program_usage_error(program, "%s needs a value", argv[optind - 1]);
    case '?':
        if (optopt > ' ' && argv[optind - 1][1] != '-') {
            program_usage_error(program, "unknown option -%c", optopt);
        }
        program_usage_error(program, "unknown option %s", argv[optind - 1]);
    default:
        return flag;
    }
}

int program_number(const struct program *program, const char *flag, int low, int high)
{
    int64_t value;
    if (!text_to_int(optarg, low, high, &value)) {
        program_usage_error(program, "%s takes a whole number from %d to %d, not '%s'", flag, low,
                            high, optarg);
    }
    return (int)value;
}

void program_usage_error(const struct program *program, const char *format, ...)
{
    char reason[1024];
    va_list values;
    va_start(values, format);
    text_vformat(reason, sizeof reason, format, values);
    va_end(values);

    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", program->name, reason, program->name);
    exit(EXIT_USAGE);
}

int program_fail(const struct program *program, const char *reason)
{
    fprintf(stderr, "%s: %s\n", program->name, reason);
    return EXIT_FAILURE;
}

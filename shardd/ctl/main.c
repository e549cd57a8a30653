/* shardctl's command line. */
#include <stdlib.h>

#include "base/path.h"
#include "base/program.h"
#include "shardd/ctl/console.h"

static void print_help(void)
{
    puts("Usage: shardctl [--data DIR] [--json | --csv] [COMMAND [ARG]...]\n\n"
         "Asks about a Hulldown shard, or changes it. With no command it is a console.\n\n"
         "  --data DIR  the shard's data folder (~/.local/share/hulldown/shard if that\n"
         "              exists, and otherwise /var/lib/hulldown/shard)\n"
         "  --json      print one JSON value\n"
         "  --csv       print CSV with a heading row\n");
    dispatch_print_commands();
}

static const struct option flags[] = {
    {"data", required_argument, NULL, 'd'},
    {"json", no_argument, NULL, 'j'},
    {"csv", no_argument, NULL, 'c'},
    PROGRAM_FLAGS_END,
};

static const struct program program = {"shardctl", print_help, flags};

int main(int argc, char **argv)
{
    struct path data = path_likely_shard_data();
    struct dispatch dispatch = {data.text, REPORT_TABLE};

    for (int flag; (flag = program_next_flag(&program, argc, argv)) != -1;) {
        enum report_format asked = flag == 'j' ? REPORT_JSON : REPORT_CSV;
        if (flag == 'd') {
            dispatch.data_folder = optarg;
        } else if (dispatch.format != REPORT_TABLE && dispatch.format != asked) {
            program_usage_error(&program, "--json and --csv exclude each other");
        } else {
            dispatch.format = asked;
        }
    }

    return optind == argc
               ? console_run(&dispatch)
               : dispatch_run(&dispatch, (const char *const *)argv + optind, argc - optind);
}

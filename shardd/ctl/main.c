/* shardctl's command line. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/process/program.h"
#include "shardd/admin/invocation/command.h"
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

static bool is_own_flag(const char *word)
{
    for (const struct option *flag = flags; flag->name != NULL; flag++) {
        size_t length = strlen(flag->name);
        if (strncmp(word, "--", 2) == 0 && strncmp(word + 2, flag->name, length) == 0 &&
            (word[2 + length] == '\0' || word[2 + length] == '=')) {
            return true;
        }
    }
    return false;
}

static void take_flag(struct dispatch *dispatch, int flag)
{
    enum report_format asked = flag == 'j' ? REPORT_JSON : REPORT_CSV;
    if (flag == 'd') {
        dispatch->data_folder = optarg;
    } else if (dispatch->format != REPORT_TABLE && dispatch->format != asked) {
        program_usage_error(&program, "--json and --csv exclude each other");
    } else {
        dispatch->format = asked;
    }
}

int main(int argc, char **argv)
{
    struct path data = path_likely_shard_data();
    struct dispatch dispatch = {data.text, REPORT_TABLE};
    const char *words[MAX_COMMAND_WORDS];
    int count = 0;

    /* After the command, any other word that begins with a dash is text, as in: say -_- */
    for (bool only_words = false; optind < argc;) {
        const char *word = argv[optind];
        if (!only_words && count <= 1 && strcmp(word, "--") == 0) {
            only_words = true;
            optind++;
        } else if (!only_words &&
                   (count == 0 ? word[0] == '-' && word[1] != '\0' : is_own_flag(word))) {
            take_flag(&dispatch, program_next_flag(&program, argc, argv));
        } else {
            words[MIN(count, MAX_COMMAND_WORDS - 1)] = argv[optind++];
            count = MIN(count + 1, MAX_COMMAND_WORDS);
        }
    }
    return count == 0 ? console_run(&dispatch) : dispatch_run(&dispatch, words, count);
}

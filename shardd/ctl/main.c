/* shardctl's command line. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/program.h"
#include "base/report.h"
#include "shardd/admin/command.h"
#include "shardd/ctl/remote.h"
#include "shardd/store/schema.h"

static void print_help(void)
{
    puts("Usage: shardctl [--data DIR] [--json | --csv] COMMAND [ARG]...\n\n"
         "Asks about a Hulldown shard, or changes it.\n\n"
         "  --data DIR  the shard's data folder (~/.local/share/hulldown/shard)\n"
         "  --json      print one JSON value\n"
         "  --csv       print CSV with a heading row\n\n"
         "Commands (* works while the shard is down):");
    for (int i = 0; commands[i] != NULL; i++) {
        const struct command *command = commands[i];
        printf("%c %s %-*s %s\n", command->source == FROM_DATABASE ? '*' : ' ', command->name,
               20 - (int)strlen(command->name), command->usage, command->summary);
    }
}

static const struct option flags[] = {
    {"data", required_argument, NULL, 'd'},
    {"json", no_argument, NULL, 'j'},
    {"csv", no_argument, NULL, 'c'},
    PROGRAM_FLAGS_END,
};
static const struct program program = {"shardctl", print_help, flags};

static json_t *ask_database(const char *data_folder, const struct command *command,
                            struct invocation *invocation)
{
    struct database database;
    struct path path = path_join(data_folder, "shard.db");
    if (!schema_open_read_only(&database, path.text, &invocation->error)) {
        return NULL;
    }

    invocation->database = &database;
    json_t *value = command->run(invocation);
    invocation->database = NULL;
    if (database.failure != SQLITE_OK) {
        json_decref(value);
        value = COMMAND_FAIL(invocation, "can't read %s: %s", path.text, database.error.text);
    }
    sql_close(&database);
    return value;
}

static int run(const char *data_folder, enum report_format format, const char *const *words,
               int count)
{
    struct invocation invocation = {.arguments = words + 1, .argument_count = count - 1};
    const struct command *command = command_find(words, count, &invocation.error);
    if (command == NULL) {
        program_usage_error(&program, "%s", invocation.error.text);
    }

    json_t *value = command->source == FROM_DATABASE
                        ? ask_database(data_folder, command, &invocation)
                        : remote_ask(data_folder, words, count, &invocation.error);
    if (invocation.wrong_usage) {
        program_usage_error(&program, "%s", invocation.error.text);
    }
    if (value == NULL) {
        return program_fail(&program, invocation.error.text);
    }

    report_print(stdout, value, format);
    json_decref(value);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : program_fail(&program, "can't write the answer");
}

int main(int argc, char **argv)
{
    struct path data = path_default_shard_data();
    enum report_format format = REPORT_TABLE;
    for (int flag; (flag = program_next_flag(&program, argc, argv)) != -1;) {
        enum report_format asked = flag == 'j' ? REPORT_JSON : REPORT_CSV;
        if (flag == 'd') {
            data = path_of(optarg);
        } else if (format != REPORT_TABLE && format != asked) {
            program_usage_error(&program, "--json and --csv exclude each other");
        } else {
            format = asked;
        }
    }

    if (optind == argc) {
        program_usage_error(&program, "give a command, such as status");
    }
    if (strcmp(argv[optind], "help") == 0) {
        print_help();
        return EXIT_SUCCESS;
    }
    return run(data.text, format, (const char *const *)argv + optind, argc - optind);
}

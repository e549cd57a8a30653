#include "shardd/ctl/dispatch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/config/keyfile.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process/program.h"
#include "proto/transport/key.h"
#include "shardd/admin/command_table.h"
#include "shardd/backup/data_files.h"
#include "shardd/backup/interruption.h"
#include "shardd/ctl/chart.h"
#include "shardd/ctl/event_stream.h"
#include "shardd/ctl/flat_table.h"
#include "shardd/ctl/remote.h"
#include "shardd/store/schema.h"

enum {
    USAGE_COLUMNS = 25
};

void dispatch_print_commands(void)
{
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        printf("%s\n", group->title);
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            printf("%c%c %s %-*s %s\n", command->traits & COMMAND_IN_SHARDCTL ? '*' : ' ',
                   command->traits & COMMAND_IN_CHAT ? '/' : ' ', command->name,
                   USAGE_COLUMNS - (int)strlen(command->name) - 1, command->usage,
                   command->summary);
        }
    }

    puts("\n* works while the shard is down   / a promoted player can type it in chat\n\nKeys:");
    for (int i = 0, column = 0; i < settings_table.count; i++) {
        column += printf("%s%s", column == 0 ? "  " : " ", settings_table.rows[i].key);
        if (column > 60 || i == settings_table.count - 1) {
            putchar('\n');
            column = 0;
        }
    }
}

static json_t *help_json(void)
{
    json_t *rows = json_array();
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            json_array_append_new(rows, json_pack("{ss ss ss}", "command", command->name, "usage",
                                                  command->usage, "summary", command->summary));
        }
    }
    return rows;
}

static json_t *ask_database(const char *data_folder, struct invocation *invocation)
{
    struct database database;
    struct path path = path_join(data_folder, DATABASE_FILE);
    if (!schema_open_read_only(&database, path.text, &invocation->error)) {
        return NULL;
    }

    invocation->database = &database;
    json_t *value = invocation->command->run(invocation);
    invocation->database = NULL;
    if (database.failure != SQLITE_OK) {
        json_decref(value);
        value = COMMAND_FAIL(invocation, "can't read %s: %s", path.text, database.error.text);
    }
    if (database.failure == SQLITE_ERROR) {
        database.failure = SQLITE_OK;
        if (schema_level(&database) < schema_version) {
            error_set(
                &invocation->error,
                "%s is from an earlier version; upgrade the shard, or start it once, to migrate it",
                path.text);
        }
    }
    sql_close(&database);
    return value;
}

/* It is checked here, where its file and line are known. */
static bool add_assignment(void *request, const struct keyfile_entry *entry, struct error *error)
{
    struct settings scratch;
    if (!settings_take_entry(&scratch, entry, error)) {
        return false;
    }
    json_array_append_new(request, json_sprintf("%s=%s", entry->key, entry->value));
    return true;
}

static json_t *ask_shard(const char *data_folder, struct invocation *invocation)
{
    json_t *request = json_pack("[s]", invocation->command->name);
    for (int i = 0; i < invocation->argument_count; i++) {
        json_array_append_new(request, json_string(invocation->arguments[i]));
    }

    bool ready =
        strcmp(invocation->command->name, "load_cfg") != 0 ||
        (invocation->argument_count == 1
             ? keyfile_read(invocation->arguments[0], add_assignment, request, &invocation->error)
             : COMMAND_MISUSE(invocation, "usage: load_cfg FILE"));
    json_t *value =
        ready ? remote_ask(data_folder, request, &invocation->wrong_usage, &invocation->error)
              : NULL;
    json_decref(request);
    return value;
}

static json_t *work_on_files(const char *data_folder, struct invocation *invocation)
{
    /* A file size limit is an error to clean up after, and no reason to die. */
    signal(SIGXFSZ, SIG_IGN);
    key_library_init();
    invocation->data_folder = data_folder;

    interruption_hold();
    json_t *value = invocation->command->run(invocation);
    interruption_release();
    return value;
}

static json_t *run_command(const char *data_folder, struct invocation *invocation)
{
    if (invocation->command->traits & COMMAND_ON_FILES) {
        return work_on_files(data_folder, invocation);
    }
    if (invocation->command->traits & COMMAND_READS_DATABASE) {
        return ask_database(data_folder, invocation);
    }
    return ask_shard(data_folder, invocation);
}

static void print_answer(const struct invocation *invocation, json_t *value,
                         enum report_format format)
{
    if (format == REPORT_CSV) {
        json_t *table = flat_table_from(value);
        report_print(stdout, table, format);
        json_decref(table);
    } else if (format == REPORT_JSON || !chart_draw(stdout, invocation->command->name, value)) {
        report_print(stdout, value, format);
    }
}

int dispatch_run(const struct dispatch *dispatch, const char *const *words, int count)
{
    bool is_help = count > 0 && strcasecmp(words[0], "help") == 0;
    if (is_help && dispatch->format == REPORT_TABLE) {
        dispatch_print_commands();
        return EXIT_SUCCESS;
    }

    struct invocation *invocation = memory_new(1, sizeof *invocation);
    json_t *value = is_help ? help_json() : NULL;
    bool is_known = !is_help && command_parse(invocation, words, count);
    bool printed = false;
    if (is_known && (invocation->command->traits & COMMAND_STREAMS)) {
        printed = dispatch->format != REPORT_CSV
                      ? event_stream_run(dispatch->data_folder, invocation)
                      : COMMAND_MISUSE(invocation,
                                       "events differ in their keys, so they come only as JSON");
    } else if (is_known) {
        value = run_command(dispatch->data_folder, invocation);
    }

    if (value != NULL) {
        print_answer(invocation, value, dispatch->format);
        printed = fflush(stdout) == 0 || FAIL(&invocation->error, "can't write the answer");
    }
    if (!printed) {
        fprintf(stderr, "shardctl: %s\n", invocation->error.text);
    }

    int failure = invocation->wrong_usage ? EXIT_USAGE : EXIT_FAILURE;
    json_decref(value);
    free(invocation);
    return printed ? EXIT_SUCCESS : failure;
}

#include "shardd/ctl/console.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "shardd/admin/command_table.h"
#include "shardd/ctl/remote.h"

enum {
    HISTORY_LINES = 500
};

/* libedit's callbacks take no context. */
static const struct dispatch *console;
static json_t *candidates;

static void offer(const char *word)
{
    json_array_append_new(candidates, json_string(word));
}

static void offer_players(void)
{
    struct error ignored;
    bool wrong_usage;
    json_t *request = json_pack("[s]", "players");
    json_t *players = remote_ask(console->data_folder, request, &wrong_usage, &ignored);

    size_t index;
    json_t *player;
    json_array_foreach (players, index, player) {
        json_array_append(candidates, json_object_get(player, "name"));
    }
    json_decref(players);
    json_decref(request);
}

static void offer_settings(void)
{
    for (int i = 0; i < settings_table.count; i++) {
        offer(settings_table.rows[i].key);
    }
}

static void offer_commands(void)
{
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            offer(command->name);
        }
    }
    offer("help");
    offer("quit");
    offer_settings();
}

static char *next_match(const char *start, int state)
{
    static size_t next;
    for (next = state == 0 ? 0 : next; next < json_array_size(candidates);) {
        const char *word = json_string_value(json_array_get(candidates, next++));
        if (word != NULL && strncasecmp(word, start, strlen(start)) == 0) {
            return strdup(word);
        }
    }
    return NULL;
}

/* A command's usage says what its argument is. For a path, libedit's own completion takes over. */
static char **complete(const char *start, int from, int to)
{
    (void)to;
    char name[32];
    text_clean(name, sizeof name, rl_line_buffer, strcspn(rl_line_buffer, " "));
    const struct command *command = from > 0 ? command_named(name) : NULL;
    const char *usage = command != NULL ? command->usage : "";

    candidates = json_array();
    if (from == 0) {
        offer_commands();
    } else if (strstr(usage, "KEY") != NULL) {
        offer_settings();
    } else if (strstr(usage, "NAME") != NULL || strstr(usage, "WHO") != NULL) {
        offer_players();
    }

    char **matches = rl_completion_matches(start, next_match);
    rl_attempted_completion_over = strstr(usage, "FILE") == NULL && strstr(usage, "DIR") == NULL;
    json_decref(candidates);
    return matches;
}

/* At most prompts, "exit" only leaves. */
static bool confirms_exit(void)
{
    char *answer = readline("That shuts the shard down; 'quit' only leaves. Shut it down? [y/N] ");
    bool confirmed = answer != NULL && (answer[0] == 'y' || answer[0] == 'Y');
    free(answer);
    return confirmed;
}

/* Returns whether to go on. */
static bool run_line(char *line, bool is_typed, int *status)
{
    const char *words[MAX_COMMAND_WORDS];
    line[strcspn(line, "\r\n")] = '\0';
    int count =
        line[strspn(line, " \t")] == '#' ? 0 : text_split_words(line, words, MAX_COMMAND_WORDS);
    const char *name = count > 0 ? words[0] : "";
    bool exits = strcasecmp(name, "exit") == 0;

    if (strcasecmp(name, "quit") == 0) {
        return false;
    }
    if (count == 0 || (exits && is_typed && !confirms_exit())) {
        return true;
    }

    int outcome = dispatch_run(console, words, count);
    *status = outcome != EXIT_SUCCESS && !is_typed ? outcome : *status;
    return !exits || outcome != EXIT_SUCCESS;
}

/* The webhook's URL is one, and Redis's has a password. */
static bool may_hold_secret(const char *line)
{
    return strstr(line, "://") != NULL;
}

static void read_typed_lines(int *status)
{
    struct error ignored;
    struct path folder = path_user_folder(USER_DATA);
    struct path history = path_join(folder.text, "shardctl_history");
    file_make_folder(folder.text, 0700, &ignored);

    setlocale(LC_CTYPE, "");
    rl_attempted_completion_function = complete;
    using_history();
    stifle_history(HISTORY_LINES);
    read_history(history.text);
    printf("The shard in %s. Type help for the commands, Tab to complete, and quit to leave.\n",
           console->data_folder);

    bool goes_on = true;
    for (char *line; goes_on && (line = readline("shard> ")) != NULL; free(line)) {
        if (line[0] != '\0' && !may_hold_secret(line)) {
            add_history(line);
            write_history(history.text);
        }
        goes_on = run_line(line, true, status);
    }
}

int console_run(const struct dispatch *dispatch)
{
    int status = EXIT_SUCCESS;
    console = dispatch;
    if (isatty(STDIN_FILENO)) {
        read_typed_lines(&status);
        return status;
    }

    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) >= 0 && run_line(line, false, &status)) {
    }
    free(line);
    return status;
}

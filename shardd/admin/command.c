#include "shardd/admin/command.h"

#include <strings.h>

#include "base/text.h"

const struct command *const commands[] = {
    &command_status,  &command_players, &command_rooms, &command_stats, &command_top,
    &command_matches, &command_get,     &command_set,   NULL,
};

const struct command *command_find(const char *const *words, int word_count, struct error *error)
{
    const struct command *nearest = &command_status;
    for (int i = 0; commands[i] != NULL; i++) {
        if (text_distance(commands[i]->name, words[0]) < text_distance(nearest->name, words[0])) {
            nearest = commands[i];
        }
    }

    if (strcasecmp(nearest->name, words[0]) != 0) {
        error_set(error, "unknown command '%s'; did you mean '%s'?", words[0], nearest->name);
        return NULL;
    }
    if (word_count - 1 < nearest->least_arguments || word_count - 1 > nearest->most_arguments) {
        error_set(error, "usage: %s %s", nearest->name, nearest->usage);
        return NULL;
    }
    return nearest;
}

static json_t *run_request(const json_t *request, struct invocation *invocation)
{
    const char *words[MAX_COMMAND_WORDS];
    int count = (int)MIN(json_array_size(request), MAX_COMMAND_WORDS + 1);
    bool valid = count >= 1 && count <= MAX_COMMAND_WORDS;
    for (int i = 0; valid && i < count; i++) {
        words[i] = json_string_value(json_array_get(request, (size_t)i));
        valid = words[i] != NULL;
    }
    if (!valid) {
        return COMMAND_FAIL(invocation, "expected a JSON array of 1 to %d words",
                            MAX_COMMAND_WORDS);
    }

    const struct command *command = command_find(words, count, &invocation->error);
    if (command == NULL) {
        return NULL;
    }
    if (command->source != FROM_SHARD) {
        return COMMAND_FAIL(invocation, "%s reads the database, so run it with shardctl",
                            command->name);
    }

    invocation->arguments = words + 1;
    invocation->argument_count = count - 1;
    json_t *value = command->run(invocation);
    invocation->arguments = NULL;
    return value;
}

json_t *command_answer(struct shard *shard, const char *line, size_t size)
{
    struct invocation invocation = {.shard = shard};
    json_t *request = json_loadb(line, size, 0, NULL);
    json_t *value = run_request(request, &invocation);
    json_decref(request);
    return value != NULL ? json_pack("{so}", "value", value)
                         : json_pack("{ss}", "error", invocation.error.text);
}

#include "shardd/admin/command.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/shard/lifecycle.h"

enum {
    MAX_TYPING_SLIPS = 2
};

const struct command_group command_groups[] = {
    {"The shard", shard_commands},        {"Settings", setting_commands},
    {"Players and rooms", room_commands}, {"Bans and mutes", moderation_commands},
    {"Names", account_commands},          {"Stats", stats_commands},
    {"Backups", backup_commands},         {NULL},
};

const struct command *command_named(const char *name)
{
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            if (strcasecmp(command->name, name) == 0) {
                return command;
            }
        }
    }
    return NULL;
}

/* People run what is suggested. So a command that changes anything is offered only if it is known
 * to stop and erase nothing. */
static bool may_suggest(const struct command *command)
{
    static const char *const harmless[] = {"start", "reload", "set", "load_cfg", "say"};
    for (int i = 0; i < COUNT_OF(harmless); i++) {
        if (strcmp(command->name, harmless[i]) == 0) {
            return true;
        }
    }
    return (command->traits & COMMAND_ACTS) == 0;
}

struct suggestion {
    const char *name; /* NULL while nothing is near enough */
    int distance;
};

static void consider(struct suggestion *best, const char *name, const char *typed)
{
    int distance = text_distance(name, typed);
    if (distance < best->distance) {
        *best = (struct suggestion){name, distance};
    }
}

static bool refuse_unknown(struct invocation *invocation, const char *typed)
{
    struct suggestion best = {.distance = MAX_TYPING_SLIPS + 1};
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            if (may_suggest(command)) {
                consider(&best, command->name, typed);
            }
        }
    }
    for (int i = 0; i < settings_table.count; i++) {
        consider(&best, settings_table.rows[i].key, typed);
    }

    if (best.name == NULL) {
        return COMMAND_MISUSE(invocation, "unknown command '%s'; 'help' lists them", typed);
    }
    return COMMAND_MISUSE(invocation, "unknown command '%s'; did you mean '%s'?", typed, best.name);
}

static bool copy_arguments(struct invocation *invocation, const char *const *words, int count)
{
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        /* Cleaning can make three bytes of one. */
        if (used + 3 * strlen(words[i]) >= sizeof invocation->text) {
            return COMMAND_MISUSE(invocation, "the command is too long");
        }

        invocation->arguments[invocation->argument_count++] = invocation->text + used;
        text_copy(invocation->text + used, sizeof invocation->text - used, words[i]);
        used += strlen(invocation->text + used) + 1;
    }
    return true;
}

bool command_parse(struct invocation *invocation, const char *const *words, int word_count)
{
    if (word_count < 1 || word_count >= MAX_COMMAND_WORDS) {
        return COMMAND_MISUSE(invocation, "expected 1 to %d words, with every quote closed",
                              MAX_COMMAND_WORDS - 1);
    }

    const struct command *command = command_named(words[0]);
    int first = command != NULL;
    if (command == NULL && setting_find(&settings_table, words[0], &invocation->error) != NULL) {
        command = command_named(word_count > 1 ? "set" : "get");
    }
    if (command == NULL) {
        return refuse_unknown(invocation, words[0]);
    }
    if (word_count - first < command->least_arguments ||
        word_count - first > command->most_arguments) {
        return COMMAND_MISUSE(invocation, "usage: %s %s", command->name, command->usage);
    }

    invocation->command = command;
    return copy_arguments(invocation, words + first, word_count - first);
}

void command_join(const struct invocation *invocation, int first, char *text, size_t size)
{
    text[0] = '\0';
    for (int i = first; i < invocation->argument_count; i++) {
        text_append(text, size, "%s%s", i > first ? " " : "", invocation->arguments[i]);
    }
}

json_t *command_done(const char *format, ...)
{
    char text[1024];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);
    return json_pack("{ss}", "result", text);
}

static void answer(struct invocation *invocation, bool may_run)
{
    const struct command *command = invocation->command;
    json_t *value = may_run ? command->run(invocation) : NULL;

    if (command != NULL && (command->traits & COMMAND_ACTS)) {
        char arguments[1024];
        command_join(invocation, 0, arguments, sizeof arguments);
        if (strcasestr(arguments, "redis://") != NULL) {
            text_hide_password(arguments);
        }
        log_info("admin %s: %s %s%s%s", invocation->asker.name, command->name, arguments,
                 value == NULL ? " was refused: " : "",
                 value == NULL ? invocation->error.text : "");
    }
    invocation->asker.answer(invocation, value);
}

static enum job_progress run_write(struct job *job, struct database *database, bool writable)
{
    struct invocation *invocation = CONTAINER_OF(job, struct invocation, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    invocation->database = database;
    invocation->written = invocation->command->write(invocation);
    invocation->database = NULL;
    return JOB_FINISHED;
}

static void finish_write(struct job *job, struct shard *shard)
{
    (void)shard;
    struct invocation *invocation = CONTAINER_OF(job, struct invocation, job);
    if (job->failed) {
        error_set(&invocation->error, "the database is not taking writes, so nothing changed");
    }
    answer(invocation, invocation->written && !job->failed);
}

static bool is_allowed(struct invocation *invocation)
{
    const struct command *command = invocation->command;
    if (invocation->asker.session_id != 0 && (command->traits & COMMAND_IN_CHAT) == 0) {
        return FAIL(&invocation->error, "%s can't be run from chat", command->name);
    }
    return (command->traits & COMMAND_IN_SHARDCTL) == 0 ||
           FAIL(&invocation->error, "%s reads the database, so run it with shardctl",
                command->name);
}

void command_submit(struct shard *shard, const struct asker *asker, const char *const *words,
                    int word_count)
{
    struct invocation *invocation = memory_new(1, sizeof *invocation);
    invocation->shard = shard;
    invocation->asker = *asker;
    invocation->now_s = shard_wall_s(shard);

    bool ready = command_parse(invocation, words, word_count) && is_allowed(invocation);
    const struct command *command = invocation->command;
    ready = ready && (command->prepare == NULL || command->prepare(invocation));

    if (ready && command->write != NULL) {
        invocation->job = (struct job){.run = run_write,
                                       .finish = finish_write,
                                       .gives_up_ms = shard->now_ms + JOB_PATIENCE_MS,
                                       .scrubs = (command->traits & COMMAND_SCRUBS) != 0};
        store_submit(shard->store, &invocation->job);
    } else if (ready && (command->traits & COMMAND_UPGRADES)) {
        shard->host->upgrade(shard->host, invocation);
    } else if (ready && (command->traits & COMMAND_AWAITS_STOP)) {
        lifecycle_stop(shard);
        queue_push(&shard->awaiting_stop, &invocation->job.item);
    } else {
        answer(invocation, ready);
        free(invocation);
    }
}

void command_conclude(struct invocation *invocation)
{
    answer(invocation, false);
    free(invocation);
}

void command_resume_all(struct shard *shard)
{
    for (struct queue_item *item = queue_take(&shard->awaiting_stop); item != NULL;) {
        struct invocation *invocation = CONTAINER_OF(item, struct invocation, job.item);
        item = item->next;
        answer(invocation, true);
        free(invocation);
    }
}

void command_submit_request(struct shard *shard, const struct asker *asker, const char *line,
                            size_t size)
{
    json_t *request = json_loadb(line, size, 0, NULL);
    const char *words[MAX_COMMAND_WORDS];
    int count = (int)MIN(json_array_size(request), MAX_COMMAND_WORDS);

    for (int i = 0; i < count; i++) {
        words[i] = json_string_value(json_array_get(request, (size_t)i));
        count = words[i] != NULL ? count : 0;
    }
    command_submit(shard, asker, words, count);
    json_decref(request);
}

json_t *command_reply(const struct invocation *invocation, json_t *value)
{
    return value != NULL ? json_pack("{so}", "value", value)
                         : json_pack("{ss sb}", "error", invocation->error.text, "wrong_usage",
                                     invocation->wrong_usage);
}

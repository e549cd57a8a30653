#include "shardd/admin/command_run.h"

#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/admin/command_table.h"
#include "shardd/shard/lifecycle.h"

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

static void finish_write(struct job *job)
{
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
    invocation->now_s = context_wall_s(&shard->context);

    bool ready = command_parse(invocation, words, word_count) && is_allowed(invocation);
    const struct command *command = invocation->command;
    ready = ready && (command->prepare == NULL || command->prepare(invocation));

    if (ready && command->write != NULL) {
        invocation->job = (struct job){.run = run_write,
                                       .finish = finish_write,
                                       .gives_up_ms = shard->context.now_ms + JOB_PATIENCE_MS,
                                       .scrubs = (command->traits & COMMAND_SCRUBS) != 0};
        store_submit(shard->store, &invocation->job);
    } else if (ready && (command->traits & COMMAND_UPGRADES)) {
        shard->controls->upgrade(shard->controls, invocation);
    } else if (ready && (command->traits & COMMAND_AWAITS_STOP)) {
        lifecycle_stop(shard);
        queue_push(&shard->lifecycle.awaiting_stop, &invocation->job.item);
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
    for (struct queue_item *item = queue_take(&shard->lifecycle.awaiting_stop); item != NULL;) {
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

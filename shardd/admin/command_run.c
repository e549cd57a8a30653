#include "shardd/admin/command_run.h"

#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/admin/command_table.h"
#include "shardd/admin/invocation/audit_trail.h"
#include "shardd/admin/invocation/authority.h"
#include "shardd/shard/lifecycle.h"

/* A script that asks for the audit next should find its command there, but a locked database must
 * not hold up an answer for long. */
enum {
    AUDIT_PATIENCE_MS = 250
};

static bool acts(const struct invocation *invocation)
{
    return invocation->command != NULL && (invocation->command->traits & COMMAND_ACTS) != 0;
}

static json_t *run(struct invocation *invocation, bool may_run)
{
    json_t *value = may_run ? invocation->command->run(invocation) : NULL;
    if (acts(invocation)) {
        char arguments[1024];
        audit_trail_describe(invocation, arguments, sizeof arguments);

        /* A refusal may repeat the webhook's URL, where that was typed in the wrong place. */
        struct error refusal = invocation->error;
        text_hide_web_address(refusal.text);
        log_info("admin %s: %s %s%s%s", invocation->asker.name, invocation->command->name,
                 arguments, value == NULL ? " was refused: " : "",
                 value == NULL ? refusal.text : "");
    }
    return value;
}

static void answer(struct invocation *invocation, bool may_run)
{
    invocation->asker.answer(invocation, run(invocation, may_run));
}

static void drop_value(struct job *job)
{
    json_decref(CONTAINER_OF(job, struct invocation, job)->value);
}

static enum job_progress run_read(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct invocation *invocation = CONTAINER_OF(job, struct invocation, job);
    invocation->database = database;
    invocation->value = invocation->command->run(invocation);
    invocation->database = NULL;
    return JOB_FINISHED;
}

static void finish_read(struct job *job)
{
    struct invocation *invocation = CONTAINER_OF(job, struct invocation, job);
    if (job->failed) {
        drop_value(job);
        error_set(&invocation->error, "the database can't be read just now");
    }
    invocation->asker.answer(invocation, job->failed ? NULL : invocation->value);
}

static enum job_progress run_audit(struct job *job, struct database *database, bool writable)
{
    struct invocation *invocation = CONTAINER_OF(job, struct invocation, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    invocation->database = database;
    audit_trail_write(invocation);
    invocation->database = NULL;
    return JOB_FINISHED;
}

static void finish_audit(struct job *job)
{
    struct invocation *invocation = CONTAINER_OF(job, struct invocation, job);
    if (job->failed) {
        audit_trail_post(invocation);
    }
    invocation->asker.answer(invocation, invocation->value);
}

static enum job_progress run_write(struct job *job, struct database *database, bool writable)
{
    struct invocation *invocation = CONTAINER_OF(job, struct invocation, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    invocation->database = database;
    invocation->written = invocation->command->write(invocation);
    if (invocation->written) {
        audit_trail_write(invocation);
    }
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
    if (invocation->asker.session_id != 0) {
        return authority_check_command(invocation);
    }
    return (command->traits & COMMAND_IN_SHARDCTL) == 0 ||
           FAIL(&invocation->error, "%s reads the database, so run it with shardctl",
                command->name);
}

/* For a command that needs no other step. */
static void run_at_once(struct invocation *invocation, bool may_run)
{
    struct shard *shard = invocation->shard;
    invocation->value = run(invocation, may_run);
    bool is_audited = invocation->value != NULL && acts(invocation);

    /* A shard that is about to exit may be gone before the store could reply. */
    if (is_audited && !shard->lifecycle.exits) {
        invocation->job = (struct job){.run = run_audit,
                                       .finish = finish_audit,
                                       .abandon = drop_value,
                                       .gives_up_ms = shard->context.now_ms + AUDIT_PATIENCE_MS};
        store_submit(shard->store, &invocation->job);
        return;
    }

    if (is_audited) {
        audit_trail_post(invocation);
    }
    invocation->asker.answer(invocation, invocation->value);
    free(invocation);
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
    } else if (ready && (command->traits & COMMAND_READS_DATABASE)) {
        invocation->job =
            (struct job){.run = run_read, .finish = finish_read, .abandon = drop_value};
        store_submit(shard->store, &invocation->job);
    } else if (ready && (command->traits & COMMAND_UPGRADES)) {
        audit_trail_post(invocation);
        shard->controls->upgrade(shard->controls, invocation);
    } else if (ready && (command->traits & COMMAND_AWAITS_STOP)) {
        audit_trail_post(invocation);
        lifecycle_stop(shard);
        queue_push(&shard->lifecycle.awaiting_stop, &invocation->job.item);
    } else {
        run_at_once(invocation, ready);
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

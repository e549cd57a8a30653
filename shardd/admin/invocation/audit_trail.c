#include "shardd/admin/invocation/audit_trail.h"

#include <string.h>

#include "base/text.h"
#include "shardd/records/conduct/audit.h"
#include "shardd/shard/shard.h"

enum {
    PATIENCE_MS = 3600 * 1000
};

struct audit_job {
    struct job job;
    struct audit_row row;
};

void audit_trail_describe(const struct invocation *invocation, char *text, size_t size)
{
    if (invocation->audited[0] != '\0') {
        text_copy(text, size, invocation->audited);
        return;
    }

    command_join(invocation, 0, text, size);
}

static struct audit_row row_for(const struct invocation *invocation)
{
    struct audit_row row = {.time_s = invocation->now_s,
                            .command = invocation->command->name,
                            .moderator = invocation->asker.account,
                            .about = invocation->about};
    TEXT_COPY(row.actor, invocation->asker.name);
    audit_trail_describe(invocation, row.arguments, sizeof row.arguments);
    return row;
}

void audit_trail_write(struct invocation *invocation)
{
    struct audit_row row = row_for(invocation);
    audit_add(invocation->database, &row);
}

static enum job_progress write_row(struct job *job, struct database *database, bool writable)
{
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    audit_add(database, &CONTAINER_OF(job, struct audit_job, job)->row);
    return JOB_FINISHED;
}

void audit_trail_post(const struct invocation *invocation)
{
    struct shard *shard = invocation->shard;
    struct audit_job audit = {
        {.run = write_row, .gives_up_ms = shard->context.now_ms + PATIENCE_MS},
        row_for(invocation)};
    STORE_SUBMIT_COPY(shard->store, &audit);
}

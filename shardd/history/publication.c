#include "shardd/history/publication.h"

#include "base/clock.h"
#include "base/macros.h"
#include "shardd/records/published/facts.h"

struct facts_job {
    struct job job;
    struct publication *publication;
    struct shard_facts facts;
    struct asset_set files; /* a copy, since a reload may free the catalog meanwhile */
};

static enum job_progress write_facts(struct job *job, struct database *database, bool writable)
{
    const struct facts_job *published = CONTAINER_OF(job, struct facts_job, job);
    if (!writable) {
        return facts_are_stored(database, &published->facts) ? JOB_FINISHED : JOB_MUST_WRITE;
    }

    facts_write(database, &published->facts, &published->files);
    return JOB_FINISHED;
}

static void release(struct job *job)
{
    asset_set_free(&CONTAINER_OF(job, struct facts_job, job)->files);
}

static void finish(struct job *job)
{
    struct publication *publication = CONTAINER_OF(job, struct facts_job, job)->publication;
    publication->is_writing = false;
    if (job->failed) {
        publication->catalog = NULL;
        publication->retries_ms = publication->rooms->context->now_ms + JOB_PATIENCE_MS;
    }
    release(job);
}

static void describe(const struct settings *settings, struct shard_facts *facts)
{
    *facts = (struct shard_facts){.is_private = settings->access != ACCESS_OPEN,
                                  .has_war = settings->war,
                                  .season_days = settings->season_days,
                                  .port = settings->port};
    TEXT_COPY(facts->name, settings->name);
    TEXT_COPY(facts->motd, settings->motd);
    TEXT_COPY(facts->public_address, settings->public_address);
    TEXT_COPY(facts->operator_contact, settings->operator_contact);
}

int64_t publication_advance(struct publication *publication)
{
    const struct context *context = publication->rooms->context;
    const struct catalog *catalog = publication->rooms->catalogs.newest;
    if (publication->is_writing ||
        (publication->catalog == catalog && publication->port == context->settings.port &&
         publication->settings_version == context->settings_version)) {
        return NEVER_MS;
    }
    if (context->now_ms < publication->retries_ms) {
        return publication->retries_ms;
    }

    struct facts_job published = {
        .job = {.run = write_facts, .finish = finish, .abandon = release, .gives_up_ms = NEVER_MS},
        .publication = publication};
    describe(&context->settings, &published.facts);
    asset_set_sum(&catalog->files, published.facts.assets);
    for (int i = 0; i < catalog->files.count; i++) {
        const struct asset *asset = &catalog->files.assets[i];
        asset_set_add(&published.files, asset->name, asset->text, &(struct error){0});
    }

    publication->catalog = catalog;
    publication->port = context->settings.port;
    publication->settings_version = context->settings_version;
    publication->is_writing = true;
    STORE_SUBMIT_COPY(publication->store, &published);
    return NEVER_MS;
}

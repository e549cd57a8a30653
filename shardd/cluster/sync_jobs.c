#include "shardd/cluster/sync_jobs.h"

#include "base/array.h"
#include "base/text.h"
#include "shardd/cluster/log/cluster_log.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/records/sanction_rows.h"

/* A shard that has been gone for longer isn't waited for, nor its gateway trusted. */
enum {
    SHARD_REMEMBERED_S = 86400
};

static void read_known_shards(struct database *database, int64_t now_s, struct known_shards *known)
{
    sqlite3_stmt *row = sql_query(database, "SELECT id, gateway FROM cluster_shards WHERE seen > ?",
                                  SQL_VALUES(SQL_INT(now_s - SHARD_REMEMBERED_S)));
    while (sql_next(database, row)) {
        struct known_shard *shard = ARRAY_APPEND(known);
        TEXT_COPY(shard->id, sql_column_text(row, 0));
        key_parse(shard->gateway_key, sql_column_text(row, 1));
    }
}

static void remember_shards(struct database *database, int64_t now_s,
                            const struct known_shards *seen)
{
    for (int i = 0; i < seen->count; i++) {
        sql_run(database, "INSERT OR REPLACE INTO cluster_shards VALUES (?, ?, lower(hex(?)))",
                SQL_VALUES(SQL_TEXT(seen->all[i].id), SQL_INT(now_s),
                           SQL_BLOB(seen->all[i].gateway_key, KEY_SIZE)));
    }
}

enum job_progress sync_jobs_read(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct sync_read *read = CONTAINER_OF(job, struct sync_read, job);
    read->position = cluster_log_position(database);
    read->outbox_count = outbox_count(database);
    read_known_shards(database, read->now_s, &read->known);

    if (read->sends_entries) {
        outbox_read(database, &read->sequence, &read->outbox);
    }
    if (read->batch_after >= 0) {
        cluster_log_read(database, read->batch_after, &read->batch);
    }
    return JOB_FINISHED;
}

static void clear_news(struct cluster_news *news)
{
    free(news->accounts.all);
    free(news->sanctions.all);
    *news = (struct cluster_news){0};
}

enum job_progress sync_jobs_write(struct job *job, struct database *database, bool writable)
{
    struct sync_write *write = CONTAINER_OF(job, struct sync_write, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    clear_news(&write->news);
    remember_shards(database, write->now_s, &write->seen);
    write->took_back = write->has_diverged ||
                       !cluster_log_append(database, &write->entries, write->now_s, &write->news);
    for (int i = 0; write->took_back && i < write->take_back_count; i++) {
        cluster_log_take_back(database);
    }
    write->position = cluster_log_position(database);

    if (write->news.has_sanctions) {
        sanction_rows_load(database, &write->news.sanctions);
    }
    job->scrubs = write->news.has_erasure;
    return JOB_FINISHED;
}

void sync_jobs_release_read(struct job *job)
{
    struct sync_read *read = CONTAINER_OF(job, struct sync_read, job);
    free(read->known.all);
    entries_free(&read->outbox);
    entries_free(&read->batch);
}

void sync_jobs_release_write(struct job *job)
{
    struct sync_write *write = CONTAINER_OF(job, struct sync_write, job);
    free(write->seen.all);
    entries_free(&write->entries);
    clear_news(&write->news);
}

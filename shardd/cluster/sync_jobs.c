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
    read->extent = cluster_log_extent(database);
    read->outbox_count = outbox_count(database);
    read_known_shards(database, read->now_s, &read->known);

    /* A log that has yet to reach its horizon can't be added to, even if it is the longest here. */
    read->sends_entries = read->sends_entries && read->position.index >= read->extent.horizon;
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
    enum append_result result =
        write->has_diverged
            ? APPEND_DIVERGES
            : cluster_log_append(database, &write->entries, write->now_s, &write->news);
    write->was_unusable = result == APPEND_UNUSABLE;
    write->took_back = result == APPEND_DIVERGES;

    int taken = 0;
    while (write->took_back && taken < write->take_back_count && cluster_log_take_back(database)) {
        taken++;
    }
    write->is_stuck = write->took_back && taken == 0;
    write->news.has_war = write->news.has_war || taken > 0;
    write->position = cluster_log_position(database);

    write->has_compacted = write->compacts && result == APPEND_DONE &&
                           write->position.index == write->head &&
                           write->head >= cluster_log_extent(database).horizon;
    write->has_more_to_compact =
        write->has_compacted &&
        compaction_advance(database, &write->retention, write->shard_id, write->now_s);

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

/* The store's part in a sync: reading what to send, and writing what came back. */
#pragma once

#include "shardd/cluster/log/compaction.h"
#include "shardd/cluster/log/news.h"
#include "shardd/cluster/redis_messages.h"
#include "shardd/store/store.h"

struct sync_read {
    struct job job;
    struct sync *sync;
    int64_t now_s;
    bool sends_entries;
    int64_t sequence;    /* of the last entry sent; it is moved on */
    int64_t batch_after; /* -1 for no batch */

    struct log_position position;
    struct log_extent extent;
    int64_t outbox_count;
    struct known_shards known;
    struct entries outbox;
    struct entries batch;
};

struct sync_write {
    struct job job;
    struct sync *sync;
    int64_t now_s;
    struct entries entries;
    struct known_shards seen; /* to remember */
    bool has_diverged;        /* this shard's last entry is not the cluster's */
    int take_back_count;      /* if it has, or the entries don't follow; 0 if it can't go further */
    bool compacts;            /* if it then has every entry */
    int64_t head;
    struct log_retention retention;
    char shard_id[SHARD_ID_SIZE];

    bool took_back;
    bool is_stuck;     /* it had to take entries back, and couldn't */
    bool was_unusable; /* what it was given */
    bool has_compacted;
    bool has_more_to_compact;
    struct log_position position;
    struct cluster_news news;
};

enum job_progress sync_jobs_read(struct job *job, struct database *database, bool writable);
enum job_progress sync_jobs_write(struct job *job, struct database *database, bool writable);

/* These free what a job points to. */
void sync_jobs_release_read(struct job *job);
void sync_jobs_release_write(struct job *job);

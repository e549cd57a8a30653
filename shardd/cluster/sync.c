#include "shardd/cluster/sync.h"

#include <sodium.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "shardd/cluster/log/cluster_log.h"
#include "shardd/cluster/log/outbox.h"
#include "shardd/cluster/sync_jobs.h"

enum {
    SYNC_EVERY_MS = 200,
    SYNC_GAP_MS_PER_SHARD = 10,
    REMEMBER_SHARDS_EVERY_MS = 3600 * MS_PER_S,
    MOST_TAKEN_BACK_AT_ONCE = 256,
    COMPACT_EVERY_S = 60,
};

void sync_init(struct sync *sync, struct membership *membership, struct held_names *names,
               struct store *store)
{
    *sync = (struct sync){membership,
                          names,
                          store,
                          .take_back_count = 1,
                          .batch_after = -1,
                          .retention = usual_log_retention};
}

void sync_destroy(struct sync *sync)
{
    free(sync->known.all);
}

static void end(struct sync *sync, bool has_more)
{
    sync->is_running = false;
    if (has_more) {
        sync->membership->sync_due_ms = 0;
    }
}

static void note_aligned(struct sync *sync)
{
    if (sync->alignment != LOG_ALIGNED) {
        sync->membership->sync_due_ms = 0;
    }
    sync->alignment = LOG_ALIGNED;
    sync->take_back_count = 1;
}

/* What was sent may have got no index, so it goes again once the logs have been compared. */
static void doubt_alignment(struct sync *sync)
{
    sync->sent_sequence = INT64_MIN;
    if (sync->alignment == LOG_ALIGNED) {
        sync->alignment = LOG_UNCHECKED;
    }
}

static void note_position(struct sync *sync, const struct log_position *position)
{
    sync->membership->position = *position;
    sync->furthest_index = MAX(sync->furthest_index, position->index);
}

static void go_down(struct sync *sync, const char *reason)
{
    struct membership *membership = sync->membership;
    if (membership->state != CLUSTER_DOWN) {
        log_warning("out of the cluster: %s. Play goes on, and new names wait", reason);
    }
    if (membership->shards.count > 0) {
        remote_shards_free(&membership->shards);
        membership->shards_version++;
    }
    error_set(&membership->trouble, "down: %s", reason);
    membership->state = CLUSTER_DOWN;
    sync->roster_version = 0;
    sync->is_known = false;
    doubt_alignment(sync);
    held_names_drop_releases(sync->names);
}

static void follow_write(struct sync *sync, struct sync_write *write)
{
    struct cluster_events *events = sync->membership->events;
    note_position(sync, &write->position);
    events->take_news(events, &write->news);

    if (write->has_compacted && !write->has_more_to_compact) {
        sync->compacts_ms = sync->membership->context->now_ms +
                            MIN(COMPACT_EVERY_S, sync->retention.whole_s) * MS_PER_S;
    }

    if (write->took_back && !write->is_stuck) {
        /* The index at which the logs diverge is unknown, and taking back too many does no harm. */
        sync->take_back_count = MIN(2 * write->take_back_count, MOST_TAKEN_BACK_AT_ONCE);
        doubt_alignment(sync);
    } else if (write->took_back) {
        sync->alignment = LOG_INCOMPATIBLE;
        go_down(sync, "this shard's history is not the cluster's");
    } else if (write->entries.count > 0 && !write->was_unusable) {
        note_aligned(sync);
    }
}

static void finish_write(struct job *job)
{
    struct sync_write *write = CONTAINER_OF(job, struct sync_write, job);
    const struct membership *membership = write->sync->membership;
    if (!job->failed) {
        follow_write(write->sync, write);
    }

    end(write->sync, !job->failed && !write->was_unusable && membership->state == CLUSTER_OPEN &&
                         (write->took_back || write->position.index < membership->head));
    sync_jobs_release_write(job);
}

static void list_shards_to_remember(struct sync *sync, struct known_shards *seen)
{
    const struct remote_shards *shards = &sync->membership->shards;
    int64_t now_ms = sync->membership->context->now_ms;
    if (shards->count == sync->remembered_count &&
        now_ms - sync->remembered_ms < REMEMBER_SHARDS_EVERY_MS) {
        return;
    }

    for (int i = 0; i < shards->count; i++) {
        struct known_shard *shard = ARRAY_APPEND(seen);
        TEXT_COPY(shard->id, shards->all[i].id);
        memcpy(shard->gateway_key, shards->all[i].summary.gateway_key, KEY_SIZE);
    }
    sync->remembered_count = shards->count;
    sync->remembered_ms = now_ms;
}

static void begin_write(struct sync *sync, struct sync_answer *answer, bool is_unrelated)
{
    const struct context *context = sync->membership->context;
    const struct log_position *own = &sync->membership->position;
    bool is_at_head = own->index == answer->head.index;
    bool may_go_back = sync->furthest_index - own->index + sync->take_back_count < UNDO_DEPTH;
    struct sync_write write = {
        .job = {.run = sync_jobs_write,
                .finish = finish_write,
                .abandon = sync_jobs_release_write,
                .gives_up_ms = context->now_ms + JOB_PATIENCE_MS},
        .sync = sync,
        .now_s = context_wall_s(context),
        .entries = answer->entries,
        .has_diverged = is_unrelated || (is_at_head && strcmp(own->chain, answer->head.chain) != 0),
        .take_back_count = may_go_back ? sync->take_back_count : 0,
        .compacts = context->now_ms >= sync->compacts_ms,
        .head = answer->head.index,
        .retention = sync->retention,
    };
    TEXT_COPY(write.shard_id, sync->membership->id);
    answer->entries = (struct entries){0};
    list_shards_to_remember(sync, &write.seen);
    if (is_at_head && !write.has_diverged) {
        note_aligned(sync);
    }

    if (write.entries.count > 0 || write.has_diverged || write.seen.count > 0 ||
        (write.compacts && is_at_head)) {
        STORE_SUBMIT_COPY(sync->store, &write);
    } else {
        end(sync, false);
    }
}

static bool can_go_on_from(const struct log_extent *source, const struct log_extent *own,
                           int64_t index)
{
    return index < own->horizon ? source->horizon >= own->horizon
                                : index == 0 || index >= source->floor;
}

static bool can_help(struct sync *sync, const struct remote_shard *other)
{
    const struct membership *membership = sync->membership;
    if (!other->takes_totals && other->log_index < membership->extent.horizon) {
        log_limited(&sync->stranded_shards, LOG_LEVEL_WARNING,
                    "the shard %s can't catch up from this one's compacted log; upgrade it",
                    other->id);
        return false;
    }
    return other->log_index < membership->position.index &&
           can_go_on_from(&membership->extent, &other->extent, other->log_index);
}

/* Picks at random one of the shards that lack entries, to send it a batch. */
static void choose_batch(struct sync *sync)
{
    const struct membership *membership = sync->membership;
    uint32_t lacking = 0;
    sync->batch_after = -1;
    for (int i = 0; i < membership->shards.count; i++) {
        const struct remote_shard *other = &membership->shards.all[i];
        if (other->lacks_entries && can_help(sync, other) && randombytes_uniform(++lacking) == 0) {
            sync->batch_after = other->log_index;
            TEXT_COPY(sync->batch_for, other->id);
        }
    }
}

/* If every other shard has dropped the entries at which this one's log ends, returns one of them.
 */
static const struct remote_shard *find_gap(const struct membership *membership)
{
    const struct remote_shard *found = NULL;
    int64_t index = membership->position.index;
    for (int i = 0; i < membership->shards.count; i++) {
        const struct remote_shard *other = &membership->shards.all[i];
        if (other->lacks_entries || strcmp(other->id, membership->id) == 0) {
            continue;
        }
        if (index < membership->extent.horizon ||
            can_go_on_from(&other->extent, &membership->extent, index)) {
            return NULL;
        }
        found = other;
    }
    return found;
}

static void follow_answer(struct sync *sync, struct sync_answer *answer)
{
    struct membership *membership = sync->membership;
    if (sync->alignment == LOG_INCOMPATIBLE) {
        sync->alignment = LOG_UNCHECKED;
    }
    TEXT_COPY(sync->epoch, answer->epoch);
    membership->head = answer->head.index;
    membership->has_post = answer->has_post;
    sync->roster_version = answer->roster_version;
    if (remote_shards_update(&membership->shards, &answer->shards, answer->lists_all)) {
        membership->shards_version++;
    }
    choose_batch(sync);

    /* A log that began apart shares nothing with the cluster's, so all of it can follow that. */
    const struct remote_shard *beyond_gap =
        answer->is_open && answer->entries.count == 0 ? find_gap(membership) : NULL;
    if (beyond_gap != NULL && strcmp(beyond_gap->extent.origin, membership->extent.origin) == 0) {
        go_down(
            sync,
            "this shard is further behind than the log goes back; give it an empty data folder");
        end(sync, false);
        return;
    }

    if (answer->is_open && membership->state != CLUSTER_OPEN) {
        log_info("in the cluster as %s, with %d shards", membership->id, membership->shards.count);
    }
    membership->state = answer->is_open ? CLUSTER_OPEN : CLUSTER_GATHERING;
    if (answer->is_open) {
        begin_write(sync, answer, beyond_gap != NULL);
    } else {
        end(sync, false);
    }
}

static void take_answer(void *context, const char *text)
{
    struct sync *sync = context;
    struct sync_answer answer;
    bool was_answered = redis_messages_read_sync(text, &answer);
    if (!answer.is_open) {
        sync->is_known = false;
        doubt_alignment(sync);
    }

    if (!was_answered || answer.problem[0] != '\0') {
        const char *complaint = was_answered ? answer.problem : sync->membership->redis->complaint;
        go_down(sync, complaint[0] != '\0' ? complaint : "Redis is not answering");
        end(sync, false);
    } else if (answer.is_stranger) {
        sync->membership->state = CLUSTER_GATHERING;
        end(sync, true);
    } else if (sync->alignment == LOG_INCOMPATIBLE && answer.is_open) {
        sync->is_known = false;
        end(sync, false);
    } else {
        follow_answer(sync, &answer);
    }

    entries_free(&answer.entries);
    remote_shards_free(&answer.shards);
}

static void ask_redis(struct sync *sync, struct sync_read *read)
{
    struct membership *membership = sync->membership;
    bool has_more = read->outbox.count == MAX_SENT_ENTRIES;
    struct lease_report leases = {.lists_all = !sync->is_known};
    struct remote_shard own;
    membership->extent = read->extent;
    held_names_report(sync->names, read->sends_entries && !has_more, &leases);
    heartbeat_make(&sync->heartbeat, membership, !sync->is_known, &own);

    free(sync->known.all);
    sync->known = read->known;
    read->known = (struct known_shards){0};
    note_position(sync, &read->position);
    sync->outbox_count = read->outbox_count;
    sync->sent_sequence = read->sequence;
    sync->is_known = true;
    if (has_more) {
        membership->sync_due_ms = 0;
    }

    struct sync_question question = {.own = &own,
                                     .epoch = sync->epoch,
                                     .position = read->position,
                                     .known = leases.lists_all ? &sync->known : NULL,
                                     .roster_version = sync->roster_version,
                                     .outbox = &read->outbox,
                                     .leases = &leases,
                                     .batch = &read->batch,
                                     .batch_after = read->batch_after,
                                     .batch_for = sync->batch_for};
    redis_messages_ask_sync(membership->redis, &question, take_answer, sync);
    held_names_free_report(&leases);
    free(own.rooms.all);
}

static void finish_read(struct job *job)
{
    struct sync_read *read = CONTAINER_OF(job, struct sync_read, job);
    if (job->failed) {
        end(read->sync, false);
    } else {
        ask_redis(read->sync, read);
    }
    sync_jobs_release_read(job);
}

static void begin(struct sync *sync)
{
    struct membership *membership = sync->membership;
    bool is_aligned = sync->alignment == LOG_ALIGNED;
    struct sync_read read = {
        .job = {.run = sync_jobs_read, .finish = finish_read, .abandon = sync_jobs_release_read},
        .sync = sync,
        .now_s = context_wall_s(membership->context),
        .sends_entries = is_aligned,
        .sequence = sync->is_known ? sync->sent_sequence : INT64_MIN,
        .batch_after = is_aligned ? sync->batch_after : -1,
    };
    held_names_mark_releases(sync->names);
    sync->is_running = true;

    /* Many shards ask less often, to spare Redis. */
    int64_t gap_ms = SYNC_GAP_MS_PER_SHARD * (int64_t)membership->shards.count;
    membership->sync_due_ms =
        membership->context->now_ms + CLAMP(gap_ms, SYNC_EVERY_MS, HEALTHY_AGE_MS / 2);
    STORE_SUBMIT_COPY(sync->store, &read);
}

int64_t sync_advance(struct sync *sync)
{
    const struct membership *membership = sync->membership;
    if (!sync->is_running && membership->context->now_ms >= membership->sync_due_ms) {
        begin(sync);
    }
    return sync->is_running ? NEVER_MS : membership->sync_due_ms;
}

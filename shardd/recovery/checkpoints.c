#include "shardd/recovery/checkpoints.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/memory.h"
#include "shardd/recovery/checkpoint_rows.h"

enum {
    /* Changes that come faster than this share a commit. */
    WRITE_EVERY_MS = 100,
    VOUCH_EVERY_MS = 60 * MS_PER_S,

    /* A room that has lasted so long has not brought the shard down again. */
    RESTORATION_COUNTS_MS = 2 * MS_PER_S,
    FAULT_COUNTS_MS = 600 * MS_PER_S,
};

struct batch {
    struct job job;
    struct checkpoints *checkpoints;
    bool clears;
    int64_t now_s;
    struct {
        int32_t *all;
        int count;
    } gone;
    struct {
        void **all; /* each a struct checkpoint_row */
        int count;
    } rows;
};

void checkpoints_init(struct checkpoints *checkpoints, struct rooms *rooms, struct store *store,
                      const struct key_pair *shard_key)
{
    *checkpoints =
        (struct checkpoints){rooms, store, checkpoint_key_from(shard_key), .must_rewrite = true};
}

static void write_rider(const struct rider *rider, struct database *database)
{
    checkpoint_rows_write(database, CONTAINER_OF(rider, struct checkpoint_row, rider));
}

/* To be freed. */
static struct checkpoint_row *make_row(const struct checkpoints *checkpoints,
                                       const struct room *room)
{
    struct buffer sealed = {0};
    if (!room->closed && !room_is_vacant(room)) {
        checkpoint_seal(room, &checkpoints->key, &sealed);
    }

    struct checkpoint_row *row = memory_new(1, sizeof *row + sealed.size);
    row->rider.write = write_rider;
    row->room = room->id;
    row->restorations = room->recovery.probation.restorations;
    row->faults = room->recovery.probation.faults;
    row->size = sealed.size;
    if (sealed.size > 0) {
        memcpy(row->sealed, sealed.bytes, sealed.size);
    }
    buffer_release(&sealed);

    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        row->accounts[row->account_count++] = player->account;
    }
    return row;
}

static void note_stored(struct room *room)
{
    room->recovery.is_stored = true;
    room->recovery.stored_version = room->view.version;
}

void checkpoints_save_round(struct checkpoints *checkpoints, struct rounds *rounds,
                            struct room *room, const struct mail *mail)
{
    room_set_standing(room, (const struct match_standing *)mail->bytes);
    struct rider *rider = checkpoints->is_keeping ? &make_row(checkpoints, room)->rider : NULL;
    if (!rounds_save(rounds, room, mail->result, rider)) {
        rooms_note_change(checkpoints->rooms, room, REFUSAL_NONE);
    } else if (checkpoints->is_keeping) {
        note_stored(room);
    }
}

static enum job_progress write_batch(struct job *job, struct database *database, bool writable)
{
    const struct batch *batch = CONTAINER_OF(job, struct batch, job);
    if (!writable) {
        bool only_clears = batch->clears && batch->rows.count == 0;
        return only_clears && checkpoint_rows_are_none(database) ? JOB_FINISHED : JOB_MUST_WRITE;
    }

    if (batch->clears) {
        checkpoint_rows_clear(database);
    }
    for (int i = 0; i < batch->gone.count; i++) {
        checkpoint_rows_delete(database, batch->gone.all[i]);
    }
    for (int i = 0; i < batch->rows.count; i++) {
        checkpoint_rows_write(database, batch->rows.all[i]);
    }
    checkpoint_rows_vouch(database, batch->now_s);
    return JOB_FINISHED;
}

static void release_batch(struct job *job)
{
    const struct batch *batch = CONTAINER_OF(job, struct batch, job);
    for (int i = 0; i < batch->rows.count; i++) {
        free(batch->rows.all[i]);
    }
    free((void *)batch->rows.all);
    free(batch->gone.all);
}

static void finish_batch(struct job *job)
{
    struct checkpoints *checkpoints = CONTAINER_OF(job, struct batch, job)->checkpoints;
    checkpoints->is_writing = false;
    if (job->failed) {
        checkpoints->must_rewrite = true;
        checkpoints->written_ms = checkpoints->rooms->context->now_ms + JOB_PATIENCE_MS;
    }
    release_batch(job);
}

/* Returns whether it has changed. */
static bool ease_probation(struct probation *probation, int64_t now_ms)
{
    struct probation before = *probation;
    if (now_ms >= probation->restored_ms + RESTORATION_COUNTS_MS) {
        probation->restorations = 0;
    }
    if (now_ms >= probation->restored_ms + FAULT_COUNTS_MS) {
        probation->faults = 0;
    }
    return probation->restorations != before.restorations || probation->faults != before.faults;
}

static void gather(struct checkpoints *checkpoints, struct batch *batch)
{
    struct rooms *rooms = checkpoints->rooms;
    batch->gone.all = rooms->gone.all;
    batch->gone.count = rooms->gone.count;
    rooms->gone.all = NULL;
    rooms->gone.count = 0;
    checkpoints->looks_ms = rooms->context->now_ms + VOUCH_EVERY_MS;

    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        struct recovery *recovery = &room->recovery;
        bool is_eased = ease_probation(&recovery->probation, rooms->context->now_ms);
        if (recovery->probation.restorations > 0) {
            checkpoints->looks_ms =
                MIN(checkpoints->looks_ms, recovery->probation.restored_ms + RESTORATION_COUNTS_MS);
        }

        bool is_stale = is_eased || batch->clears || !recovery->is_stored ||
                        recovery->stored_version != room->view.version;
        if (!checkpoints->is_keeping) {
            recovery->is_stored = false;
        } else if (room_is_vacant(room)) {
            if (recovery->is_stored) {
                *ARRAY_APPEND(&batch->gone) = room->id;
            }
            recovery->is_stored = false;
        } else if (is_stale) {
            *ARRAY_APPEND(&batch->rows) = make_row(checkpoints, room);
            note_stored(room);
        }
    }
}

static int64_t next_due_ms(const struct checkpoints *checkpoints)
{
    const struct rooms *rooms = checkpoints->rooms;
    bool has_changes = checkpoints->is_keeping && rooms->version != checkpoints->written_version;
    if (checkpoints->must_rewrite || rooms->gone.count > 0 || has_changes) {
        return checkpoints->written_ms + WRITE_EVERY_MS;
    }
    return checkpoints->is_keeping && rooms_are_in_use(rooms) ? checkpoints->looks_ms : NEVER_MS;
}

int64_t checkpoints_advance(struct checkpoints *checkpoints)
{
    const struct rooms *rooms = checkpoints->rooms;
    const struct context *context = rooms->context;
    if (checkpoints->is_keeping != context->settings.resume_matches) {
        checkpoints->is_keeping = context->settings.resume_matches;
        checkpoints->must_rewrite = true;
    }

    /* The process may exit at once, and what was stopped in good order must not come back. */
    bool is_last_chance = context->stage == SHARD_STOPPED && rooms->gone.count > 0;
    int64_t due_ms = checkpoints->is_writing ? NEVER_MS : next_due_ms(checkpoints);
    if (context->now_ms < due_ms && !is_last_chance) {
        return due_ms;
    }

    bool vouches = checkpoints->is_keeping && rooms_are_in_use(rooms) &&
                   context->now_ms >= checkpoints->looks_ms;
    struct batch batch = {.job = {.run = write_batch,
                                  .finish = finish_batch,
                                  .abandon = release_batch,
                                  .gives_up_ms = NEVER_MS},
                          .checkpoints = checkpoints,
                          .clears = checkpoints->must_rewrite,
                          .now_s = context_wall_s(context)};
    int64_t looks_ms = checkpoints->looks_ms;
    gather(checkpoints, &batch);
    checkpoints->must_rewrite = false;
    checkpoints->written_version = rooms->version;
    checkpoints->written_ms = context->now_ms;
    if (!vouches && !batch.clears && batch.gone.count + batch.rows.count == 0) {
        checkpoints->looks_ms = looks_ms;
        return next_due_ms(checkpoints);
    }

    checkpoints->is_writing = true;
    STORE_SUBMIT_COPY(checkpoints->store, &batch);
    return NEVER_MS;
}

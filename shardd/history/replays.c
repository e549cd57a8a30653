#include "shardd/history/replays.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "room/sync/replay_format.h"
#include "shardd/records/replay_files.h"

enum {
    MAX_BYTES_WAITING = 64 << 20,
    PRUNE_EVERY_MS = 3600 * MS_PER_S,
    PRUNES_PER_LIMIT = 16,
    MAX_NAMES_PER_PART = 4 * MAX_PLAYERS,
};

struct part_job {
    struct job job;
    struct replays *replays;
    uint8_t id[MATCH_ID_SIZE];
    int64_t offset;
    bool appended;
    struct error error;

    struct {
        int64_t offset;
        int64_t account;
    } names[MAX_NAMES_PER_PART];
    int name_count;

    size_t size;
    uint8_t bytes[];
};

struct names_job {
    struct job job;
    uint8_t id[MATCH_ID_SIZE];
    int64_t from;
};

struct prune_job {
    struct job job;
    struct replays *replays;
    int64_t most_bytes;
    int64_t most_age_s;
    int kept;
};

struct room *replays_find_room(const struct replays *replays, const uint8_t id[MATCH_ID_SIZE])
{
    struct room *room;
    TAILQ_FOREACH (room, &replays->rooms->all, links.all) {
        if (room_live_match(room) != NULL &&
            memcmp(match_id(room->match), id, MATCH_ID_SIZE) == 0) {
            return room;
        }
    }
    return NULL;
}

/* Moves the accounts out of the name slots. Any beyond the limit stay nameless. */
static void take_accounts(struct part_job *part)
{
    struct record_reader reader = {part->bytes, part->size,
                                   part->offset == 0 ? REPLAY_MAGIC_SIZE : 0};
    for (struct record record; record_next(&reader, &record);) {
        if (record.type != REPLAY_NAME) {
            continue;
        }

        size_t slot = (size_t)(record.bytes + 1 - part->bytes);
        if (part->name_count < MAX_NAMES_PER_PART) {
            part->names[part->name_count].offset = part->offset + (int64_t)slot;
            memcpy(&part->names[part->name_count++].account, part->bytes + slot, sizeof(int64_t));
        }
        memset(part->bytes + slot, 0, NAME_SIZE);
    }
}

static enum job_progress write_part(struct job *job, struct database *database, bool writable)
{
    struct part_job *part = CONTAINER_OF(job, struct part_job, job);
    if (!writable) {
        take_accounts(part);
        part->appended = replay_files_append(database, part->id, part->offset, part->bytes,
                                             part->size, &part->error);
        return part->appended && part->name_count > 0 ? JOB_MUST_WRITE : JOB_FINISHED;
    }

    for (int i = 0; i < part->name_count; i++) {
        replay_files_note_name(database, part->id, part->names[i].offset, part->names[i].account);
    }
    return JOB_FINISHED;
}

static enum job_progress write_names(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    const struct names_job *names = CONTAINER_OF(job, struct names_job, job);
    replay_files_write_names(database, names->id, names->from);
    return JOB_FINISHED;
}

static void stop_recording(struct replays *replays, struct room *room, const char *reason)
{
    if (!replays->is_failing) {
        log_warning("replays are being cut short: %s", reason);
    }
    replays->is_failing = true;
    if (room != NULL) {
        room->recording.has_stopped = true;
    }
}

static void finish_part(struct job *job)
{
    const struct part_job *part = CONTAINER_OF(job, struct part_job, job);
    struct replays *replays = part->replays;
    replays->bytes_waiting -= sizeof *part + part->size;
    if (!part->appended) {
        stop_recording(replays, replays_find_room(replays, part->id), part->error.text);
        return;
    }

    if (part->offset == 0 && replays->is_failing) {
        replays->is_failing = false;
        log_info("replays are being recorded again");
    }
    if (part->name_count > 0 && !job->failed) {
        struct names_job *names = memory_new(1, sizeof *names);
        *names = (struct names_job){.job.run = write_names, .from = part->offset};
        memcpy(names->id, part->id, MATCH_ID_SIZE);
        store_submit(replays->store, &names->job);
    }
}

void replays_take_journal(struct replays *replays, struct room *room, const struct mail *mail)
{
    struct recording *recording = &room->recording;
    if (replays->bytes_waiting > MAX_BYTES_WAITING) {
        stop_recording(replays, room, "the disk is too slow");
    }
    if (recording->size + (int64_t)mail->size > MAX_REPLAY_SIZE) {
        recording->has_stopped = true;
    }
    if (recording->has_stopped) {
        return;
    }

    struct part_job *part = memory_new(1, sizeof *part + mail->size);
    part->job = (struct job){.run = write_part, .finish = finish_part, .gives_up_ms = NEVER_MS};
    part->replays = replays;
    part->offset = recording->size;
    part->size = mail->size;
    memcpy(part->id, match_id(mail->match), MATCH_ID_SIZE);
    memcpy(part->bytes, mail->bytes, mail->size);

    replays->has_files = true;
    recording->size += (int64_t)mail->size;
    replays->bytes_waiting += sizeof *part + mail->size;
    replays->bytes_since_pruning += (int64_t)mail->size;
    store_submit(replays->store, &part->job);
}

static enum job_progress prune(struct job *job, struct database *database, bool writable)
{
    struct prune_job *limits = CONTAINER_OF(job, struct prune_job, job);
    if (writable) {
        replay_files_forget_gone(database);
        return JOB_FINISHED;
    }
    return replay_files_prune(database, limits->most_bytes, limits->most_age_s, &limits->kept)
               ? JOB_MUST_WRITE
               : JOB_FINISHED;
}

static void finish_pruning(struct job *job)
{
    const struct prune_job *pruning = CONTAINER_OF(job, struct prune_job, job);
    pruning->replays->has_files = pruning->kept > 0 || pruning->replays->bytes_since_pruning > 0;
}

int64_t replays_advance(struct replays *replays)
{
    const struct context *context = replays->context;
    int64_t most_bytes = (int64_t)context->settings.replay_megabytes << 20;

    if (context->now_ms >= replays->prunes_ms ||
        context->settings_version != replays->settings_version ||
        replays->bytes_since_pruning > most_bytes / PRUNES_PER_LIMIT) {
        struct prune_job *job = memory_new(1, sizeof *job);
        *job = (struct prune_job){{.run = prune,
                                   .finish = finish_pruning,
                                   .gives_up_ms = context->now_ms + JOB_PATIENCE_MS},
                                  replays,
                                  most_bytes,
                                  (int64_t)context->settings.replay_days * S_PER_DAY};
        store_submit(replays->store, &job->job);
        replays->prunes_ms = context->now_ms + PRUNE_EVERY_MS;
        replays->bytes_since_pruning = 0;
        replays->settings_version = context->settings_version;
    }
    return replays->has_files ? replays->prunes_ms : NEVER_MS;
}

#include "shardd/history/replays.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "room/sync/replay_format.h"
#include "shardd/history/replay_assets.h"
#include "shardd/records/replay_files.h"
#include "shardd/records/replay_pruning.h"

enum {
    MAX_BYTES_WAITING = 64 << 20,
    PRUNE_EVERY_MS = 3600 * MS_PER_S,
    PRUNES_PER_LIMIT = 16,
    /* Leaves the disk and the processor to others for most of the time. */
    SLICE_GAP_MS = 10,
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

    /* A file's first part has them after its header. */
    struct replay_assets *assets;
    size_t header_size;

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
    struct replay_pruning *pruning;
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

static struct buffer assets_in(const struct part_job *part)
{
    return part->assets != NULL ? part->assets->records : (struct buffer){0};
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
            part->names[part->name_count].offset =
                part->offset + (int64_t)(assets_in(part).size + slot);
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
        const struct iovec pieces[] = {
            {part->bytes, part->header_size},
            {assets_in(part).bytes, assets_in(part).size},
            {part->bytes + part->header_size, part->size - part->header_size},
        };
        part->appended = replay_files_append(database, part->id, part->offset, pieces,
                                             COUNT_OF(pieces), &part->error);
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

static void release_part(struct job *job)
{
    replay_assets_release(CONTAINER_OF(job, struct part_job, job)->assets);
}

static void finish_part(struct job *job)
{
    const struct part_job *part = CONTAINER_OF(job, struct part_job, job);
    struct replays *replays = part->replays;
    replays->bytes_waiting -= sizeof *part + part->size;
    release_part(job);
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

static void add_assets(struct replays *replays, struct part_job *part, const struct match *match)
{
    struct record header;
    struct record_reader reader = {part->bytes, part->size, REPLAY_MAGIC_SIZE};
    record_next(&reader, &header);
    part->header_size = reader.at;

    struct asset_set set = match_recorded_assets(match);
    part->assets = replay_assets_hold(&replays->assets[set.assets[set.count - 1].pack], &set);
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
    part->job = (struct job){
        .run = write_part, .finish = finish_part, .abandon = release_part, .gives_up_ms = NEVER_MS};
    part->replays = replays;
    part->offset = recording->size;
    part->size = mail->size;
    memcpy(part->id, match_id(mail->match), MATCH_ID_SIZE);
    memcpy(part->bytes, mail->bytes, mail->size);
    if (part->offset == 0) {
        add_assets(replays, part, mail->match);
    }

    /* The assets take room on the disk, but none of their own while they wait for it. */
    int64_t growth = (int64_t)(mail->size + assets_in(part).size);
    replays->has_files = true;
    recording->size += growth;
    replays->bytes_waiting += sizeof *part + mail->size;
    replays->bytes_since_pruning += growth;
    store_submit(replays->store, &part->job);
}

static enum job_progress prune(struct job *job, struct database *database, bool writable)
{
    return replay_pruning_run(CONTAINER_OF(job, struct prune_job, job)->pruning, database,
                              writable);
}

static void release_slice(struct job *job)
{
    replay_pruning_free(CONTAINER_OF(job, struct prune_job, job)->pruning);
}

/* What a failed slice leaves undone falls to the next pruning. */
static void finish_slice(struct job *job)
{
    const struct prune_job *slice = CONTAINER_OF(job, struct prune_job, job);
    struct replays *replays = slice->replays;
    replays->is_slicing = false;
    if (!job->failed && !replay_pruning_is_done(slice->pruning)) {
        replays->pruning = slice->pruning;
        replays->slices_ms = replays->context->now_ms + SLICE_GAP_MS;
        return;
    }

    replays->has_files = job->failed || replay_pruning_count_kept(slice->pruning) > 0 ||
                         replays->bytes_since_pruning > 0;
    release_slice(job);
}

/* New settings may keep more, so they don't wait for a pruning that goes by the old ones. */
static void begin_pruning_if_due(struct replays *replays)
{
    const struct context *context = replays->context;
    int64_t most_bytes = (int64_t)context->settings.replay_megabytes << 20;
    bool is_due = context->now_ms >= replays->prunes_ms ||
                  replays->bytes_since_pruning > most_bytes / PRUNES_PER_LIMIT;
    if (context->settings_version == replays->settings_version &&
        (!is_due || replays->pruning != NULL)) {
        return;
    }

    replay_pruning_free(replays->pruning);
    replays->pruning =
        replay_pruning_new(most_bytes, (int64_t)context->settings.replay_days * S_PER_DAY);
    replays->slices_ms = context->now_ms;
    replays->prunes_ms = context->now_ms + PRUNE_EVERY_MS;
    replays->bytes_since_pruning = 0;
    replays->settings_version = context->settings_version;
}

int64_t replays_advance(struct replays *replays)
{
    if (replays->is_slicing) {
        return NEVER_MS;
    }

    int64_t now_ms = replays->context->now_ms;
    begin_pruning_if_due(replays);
    if (replays->pruning == NULL) {
        return replays->has_files ? replays->prunes_ms : NEVER_MS;
    }
    if (now_ms < replays->slices_ms) {
        return replays->slices_ms;
    }

    struct prune_job slice = {{.run = prune,
                               .finish = finish_slice,
                               .abandon = release_slice,
                               .gives_up_ms = now_ms + JOB_PATIENCE_MS},
                              replays,
                              replays->pruning};
    replays->pruning = NULL;
    replays->is_slicing = true;
    STORE_SUBMIT_COPY(replays->store, &slice);
    return NEVER_MS;
}

void replays_destroy(struct replays *replays)
{
    replay_pruning_free(replays->pruning);
    for (int pack = 0; pack < PACK_COUNT; pack++) {
        replay_assets_release(replays->assets[pack]);
    }
}

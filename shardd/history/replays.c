#include "shardd/history/replays.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/macros.h"
#include "base/memory.h"
#include "room/sync/replay_format.h"
#include "shardd/players/player.h"
#include "shardd/rooms/room.h"
#include "shardd/sessions/session.h"
#include "shardd/shard/shard.h"
#include "shardd/records/replay_files.h"

#include <string.h>

enum {
    MAX_BYTES_WAITING = 64 << 20,
    PRUNE_EVERY_MS = 3600 * MS_PER_S,
    PRUNES_PER_LIMIT = 16,
    MAX_NAMES_PER_PART = 4 * MAX_PLAYERS,
    S_PER_DAY = 86400,
};

struct part_job {
    struct job job;
    uint8_t id[MATCH_ID_SIZE];
    int64_t offset;
    bool appended;
    struct error error;

    struct {
        int64_t place;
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
    int64_t most_bytes;
    int64_t most_age_s;
    int kept;
};

struct question_job {
    struct job job;
    uint32_t session_id;
    int64_t account;
    bool lists;
    bool found;
    struct replay_list list;
    struct replay_part part;
};

static struct room *room_playing(const struct shard *shard, const uint8_t id[MATCH_ID_SIZE])
{
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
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
            part->names[part->name_count].place = part->offset + (int64_t)slot;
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
        part->appended =
            archive_append(database, part->id, part->offset, part->bytes, part->size, &part->error);
        return part->appended && part->name_count > 0 ? JOB_MUST_WRITE : JOB_FINISHED;
    }

    for (int i = 0; i < part->name_count; i++) {
        archive_note_name(database, part->id, part->names[i].place, part->names[i].account);
    }
    return JOB_FINISHED;
}

static enum job_progress write_names(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    const struct names_job *names = CONTAINER_OF(job, struct names_job, job);
    archive_write_names(database, names->id, names->from);
    return JOB_FINISHED;
}

static void stop_recording(struct shard *shard, struct room *room, const char *reason)
{
    if (!shard->replays.is_failing) {
        log_warning("replays are being cut short: %s", reason);
    }
    shard->replays.is_failing = true;
    if (room != NULL) {
        room->recording.has_stopped = true;
    }
}

static void finish_part(struct job *job, struct shard *shard)
{
    const struct part_job *part = CONTAINER_OF(job, struct part_job, job);
    shard->replays.bytes_waiting -= sizeof *part + part->size;
    if (!part->appended) {
        stop_recording(shard, room_playing(shard, part->id), part->error.text);
        return;
    }

    if (part->offset == 0 && shard->replays.is_failing) {
        shard->replays.is_failing = false;
        log_info("replays are being recorded again");
    }
    if (part->name_count > 0 && !job->failed) {
        struct names_job *names = memory_new(1, sizeof *names);
        *names = (struct names_job){.job.run = write_names, .from = part->offset};
        memcpy(names->id, part->id, MATCH_ID_SIZE);
        store_submit(shard->store, &names->job);
    }
}

void replays_take_journal(struct shard *shard, struct room *room, const struct mail *mail)
{
    struct recording *recording = &room->recording;
    if (shard->replays.bytes_waiting > MAX_BYTES_WAITING) {
        stop_recording(shard, room, "the disk is too slow");
    }
    recording->has_stopped |= recording->size + (int64_t)mail->size > MAX_REPLAY_SIZE;
    if (recording->has_stopped) {
        return;
    }

    struct part_job *part = memory_new(1, sizeof *part + mail->size);
    part->job = (struct job){.run = write_part, .finish = finish_part, .gives_up_ms = NEVER_MS};
    part->offset = recording->size;
    part->size = mail->size;
    memcpy(part->id, match_id(mail->match), MATCH_ID_SIZE);
    memcpy(part->bytes, mail->bytes, mail->size);

    shard->replays.has_files = true;
    recording->size += (int64_t)mail->size;
    shard->replays.bytes_waiting += sizeof *part + mail->size;
    shard->replays.bytes_since_pruning += (int64_t)mail->size;
    store_submit(shard->store, &part->job);
}

static enum job_progress prune(struct job *job, struct database *database, bool writable)
{
    struct prune_job *limits = CONTAINER_OF(job, struct prune_job, job);
    if (writable) {
        archive_forget_gone(database);
        return JOB_FINISHED;
    }
    return archive_prune(database, limits->most_bytes, limits->most_age_s, &limits->kept)
               ? JOB_MUST_WRITE
               : JOB_FINISHED;
}

static void finish_pruning(struct job *job, struct shard *shard)
{
    shard->replays.has_files = CONTAINER_OF(job, struct prune_job, job)->kept > 0 ||
                               shard->replays.bytes_since_pruning > 0;
}

int64_t replays_advance(struct shard *shard)
{
    struct replays *replays = &shard->replays;
    int64_t most_bytes = (int64_t)shard->settings.replay_megabytes << 20;

    if (shard->now_ms >= replays->prunes_ms ||
        replays->bytes_since_pruning > most_bytes / PRUNES_PER_LIMIT) {
        struct prune_job *job = memory_new(1, sizeof *job);
        *job = (struct prune_job){{.run = prune,
                                   .finish = finish_pruning,
                                   .gives_up_ms = shard->now_ms + JOB_PATIENCE_MS},
                                  most_bytes,
                                  (int64_t)shard->settings.replay_days * S_PER_DAY};
        store_submit(shard->store, &job->job);
        replays->prunes_ms = shard->now_ms + PRUNE_EVERY_MS;
        replays->bytes_since_pruning = 0;
    }
    return replays->has_files ? replays->prunes_ms : NEVER_MS;
}

static enum job_progress find_answer(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct question_job *question = CONTAINER_OF(job, struct question_job, job);
    if (question->lists) {
        archive_list(database, question->account, &question->list);
    } else {
        question->found = archive_read(database, question->account, &question->part);
    }
    return JOB_FINISHED;
}

/* A running match's replay holds its secret seed, and shows what its players can't see. */
static void send_answer(struct job *job, struct shard *shard)
{
    struct question_job *question = CONTAINER_OF(job, struct question_job, job);
    struct session *session = session_find(shard, question->session_id);
    if (session == NULL) {
        return;
    }

    session->questions--;
    if (question->lists) {
        int kept = 0;
        for (int i = 0; i < question->list.rows_count; i++) {
            question->list.rows[kept] = question->list.rows[i];
            kept += room_playing(shard, question->list.rows[i].id.bytes) == NULL;
        }
        question->list.rows_count = kept;
        session_tell(shard, session, MESSAGE_REPLAYS, &question->list);
    } else if (question->found && room_playing(shard, question->part.asked.id.bytes) == NULL) {
        session_tell(shard, session, MESSAGE_REPLAY, &question->part);
    } else {
        session_refuse_request(shard, session, MESSAGE_ASK_REPLAY, REFUSAL_NO_REPLAY);
    }
}

enum refusal replays_ask(struct shard *shard, struct player *player, const struct message *message)
{
    if (player->session->questions == MAX_QUESTIONS) {
        return REFUSAL_STORE_BUSY;
    }

    struct question_job *question = memory_new(1, sizeof *question);
    question->job = (struct job){.run = find_answer, .finish = send_answer};
    question->session_id = player->session->id;
    question->account = player->account;
    question->lists = message->type == MESSAGE_ASK_REPLAYS;
    if (!question->lists) {
        question->part.asked = message->ask_replay;
    }

    player->session->questions++;
    store_submit(shard->store, &question->job);
    return REFUSAL_NONE;
}

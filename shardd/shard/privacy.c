#include "shardd/shard/privacy.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/records/erasure.h"
#include "shardd/players/player.h"
#include "shardd/records/player_export.h"
#include "shardd/records/standings.h"

enum {
    ROWS_PER_PART = 64
};

struct privacy_job {
    struct job job;
    uint32_t session_id;
    char folded[NAME_KEY_SIZE];
    struct credential credential;
    bool erases;
    int64_t now_s;
    struct ask_export request;

    bool allowed;
    struct export_part part;
};

/* With fewer rows, if need be, until it fits. */
static void read_part(struct database *database, int64_t id, const struct ask_export *request,
                      struct export_part *part)
{
    for (int most = ROWS_PER_PART; most > 0; most /= 2) {
        json_t *object =
            dossier_read_part(database, id, request->section, request->first_row, most);
        if (object == NULL) {
            return;
        }

        size_t size = json_dumpb(object, (char *)part->json, sizeof part->json, JSON_COMPACT);
        bool has_more =
            json_array_size(json_object_iter_value(json_object_iter(object))) == (size_t)most;
        json_decref(object);
        if (size <= sizeof part->json) {
            part->json_size = (int32_t)size;
            part->next_section = request->section + !has_more;
            part->next_row = has_more ? request->first_row + most : 0;
            return;
        }
    }
}

static enum job_progress run(struct job *base, struct database *database, bool writable)
{
    struct privacy_job *job = CONTAINER_OF(base, struct privacy_job, job);
    int64_t id = standings_find(database, job->folded);
    job->allowed = account_has_key(database, id, &job->credential);

    if (job->allowed && !job->erases) {
        read_part(database, id, &job->request, &job->part);
    } else if (job->allowed && writable) {
        erasure_erase_player(database, id, job->now_s);
    }
    return job->allowed && job->erases && !writable ? JOB_MUST_WRITE : JOB_FINISHED;
}

void privacy_note_erased(struct shard *shard, const char *folded)
{
    struct player *player = player_find(shard, folded);
    if (player != NULL) {
        player_expel(shard, player, REFUSAL_FORGOTTEN);
    }
    sanctions_forget_name(&shard->sanctions, folded);
}

static void finish(struct job *base, struct shard *shard)
{
    const struct privacy_job *job = CONTAINER_OF(base, struct privacy_job, job);
    bool done = job->allowed && !base->failed;
    if (done && job->erases) {
        log_info("a player erased their own records");
        privacy_note_erased(shard, job->folded);
    }

    struct session *session = session_find(shard, job->session_id);
    if (session == NULL) {
        return;
    }

    session->questions--;
    if (!done) {
        session_refuse_request(shard, session,
                               job->erases ? MESSAGE_FORGET_ME : MESSAGE_ASK_DOSSIER,
                               base->failed ? REFUSAL_STORE_BUSY : REFUSAL_NOT_CLAIMED);
    } else if (!job->erases) {
        /* A long history takes a query longer than it is usually given. */
        session->deadline_ms = shard->now_ms + LOGIN_DEADLINE_MS;
        session_tell(shard, session, MESSAGE_DOSSIER, &job->part);
    } else if (session->stage != SESSION_CLOSING) {
        session_dismiss(shard, session, REFUSAL_FORGOTTEN);
    }
}

enum refusal privacy_ask(struct shard *shard, struct session *session,
                         const struct message *message)
{
    if (session->questions == MAX_QUESTIONS) {
        return REFUSAL_STORE_BUSY;
    }

    struct privacy_job *job = memory_new(1, sizeof *job);
    job->erases = message->type == MESSAGE_FORGET_ME;
    job->job = (struct job){.run = run,
                            .finish = finish,
                            .gives_up_ms = shard->now_ms + JOB_PATIENCE_MS,
                            .scrubs = job->erases};
    job->session_id = session->id;
    job->now_s = shard_wall_s(shard);
    job->credential = session->credential;
    TEXT_COPY(job->folded, session->folded);
    if (!job->erases) {
        job->request = message->ask_export;
    }

    session->questions++;
    store_submit(shard->store, &job->job);
    return REFUSAL_NONE;
}

#include "shardd/history/rounds.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/cluster/cluster_log.h"
#include "shardd/records/results.h"
#include "shardd/records/standings.h"

enum {
    /* At the first no new match starts, and at the second the running ones lose their results. */
    UNSAVED_ROUNDS_PAUSE = 5000,
    UNSAVED_ROUNDS_LIMIT = 20000,
};

/* One allocation: the totals afterwards, one for each player, and then the result. */
struct round_job {
    struct job job;
    bool is_shared;
    bool rates_now; /* a cluster does that once the round has its place */
    struct round_result *result;
    struct player_record records[];
};

struct seen_job {
    struct job job;
    int64_t account;
    int64_t now_s;
    struct choices choices;
    struct credential credential;
};

/* A session's question, and its answer. */
struct question_job {
    struct job job;
    uint32_t session_id;
    int64_t account;
    int64_t now_s;
    struct credential credential;
    enum message_type asked;
    char text[STORED_OPTIONS_SIZE]; /* a name to look up, or options to save */

    enum refusal refusal;
    enum message_type type; /* of the answer; MESSAGE_UNKNOWN for none */
    union {
        struct stats stats;
        struct leaderboard leaderboard;
        struct link_code link_code;
    } answer;
};

static enum job_progress write_round(struct job *job, struct database *database, bool writable)
{
    struct round_job *round = CONTAINER_OF(job, struct round_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    bool is_new = results_save_totals(database, round->result);
    if (is_new && round->rates_now) {
        results_save_ratings(database, round->result);
    }
    if (is_new && round->is_shared) {
        round_entry_add(database, round->result);
    }

    for (int i = 0; i < round->result->player_count; i++) {
        standings_read_player(database, round->result->players[i].account, &round->records[i]);
    }
    return JOB_FINISHED;
}

static void announce_round(struct job *job, struct shard *shard)
{
    const struct round_job *round = CONTAINER_OF(job, struct round_job, job);
    shard->unsaved_rounds--;
    shard->counters.rounds_saved += !job->failed;
    shard->counters.rounds_lost += job->failed;

    for (int i = 0; i < round->result->player_count && !job->failed; i++) {
        const struct player *player = player_find_account(shard, round->result->players[i].account);
        if (player != NULL) {
            session_tell(shard, player->session, MESSAGE_SAVED,
                         &(struct saved){round->result->round, round->records[i]});
        }
    }
}

void records_save_round(struct shard *shard, struct round_result *result)
{
    if (shard->unsaved_rounds >= UNSAVED_ROUNDS_LIMIT) {
        static struct log_limit losses;
        shard->counters.rounds_lost++;
        log_limited(&losses, LOG_LEVEL_ERROR,
                    "a round's result is lost: %d already wait for the database",
                    UNSAVED_ROUNDS_LIMIT);
    } else if (result->player_count > 0) {
        size_t count = (size_t)result->player_count;
        size_t result_size = sizeof *result + count * sizeof result->players[0];
        struct round_job *round =
            memory_new(1, sizeof *round + count * sizeof round->records[0] + result_size);
        round->job =
            (struct job){.run = write_round, .finish = announce_round, .gives_up_ms = NEVER_MS};
        round->result = memcpy(&round->records[count], result, result_size);
        round->is_shared = shard->keeps_outbox;
        round->rates_now = shard->cluster == NULL;
        shard->unsaved_rounds++;
        store_submit(shard->store, &round->job);
    }
    free(result);
}

bool records_have_room(const struct shard *shard)
{
    return shard->unsaved_rounds < UNSAVED_ROUNDS_PAUSE;
}

static enum job_progress write_seen(struct job *job, struct database *database, bool writable)
{
    const struct seen_job *seen = CONTAINER_OF(job, struct seen_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    account_mark_seen(database, seen->account, seen->now_s, &seen->choices);
    account_adopt_certified_key(database, seen->account, &seen->credential, seen->now_s);
    return JOB_FINISHED;
}

void records_mark_seen(struct shard *shard, const struct player *player)
{
    struct seen_job *seen = memory_new(1, sizeof *seen);
    *seen = (struct seen_job){{.run = write_seen, .gives_up_ms = shard->now_ms + JOB_PATIENCE_MS},
                              player->account,
                              shard_wall_s(shard),
                              player->choices,
                              player->credential};
    store_submit(shard->store, &seen->job);
}

static enum job_progress find_answer(struct job *job, struct database *database, bool writable)
{
    struct question_job *question = CONTAINER_OF(job, struct question_job, job);
    if (question->asked == MESSAGE_ASK_LEADERBOARD) {
        question->type = MESSAGE_LEADERBOARD;
        standings_read_top(database, &question->answer.leaderboard);
    } else if (question->asked == MESSAGE_ASK_STATS) {
        int64_t id = standings_find(database, question->text);
        question->type = MESSAGE_STATS;
        question->answer.stats.found = id != 0;
        standings_read_player(database, id, &question->answer.stats.record);
    } else if (!writable) {
        return JOB_MUST_WRITE;
    } else if (question->asked == MESSAGE_ASK_CODE &&
               !account_has_key(database, question->account, &question->credential)) {
        question->refusal = REFUSAL_NOT_CLAIMED;
    } else if (question->asked == MESSAGE_ASK_CODE) {
        question->type = MESSAGE_CODE;
        question->answer.link_code.valid_s = LINK_CODE_LIFETIME_S;
        account_issue_link_code(database, question->account, question->now_s,
                                question->answer.link_code.code);
    } else {
        account_save_options(database, question->account, question->text);
    }
    return JOB_FINISHED;
}

static void send_answer(struct job *job, struct shard *shard)
{
    const struct question_job *question = CONTAINER_OF(job, struct question_job, job);
    struct session *session = session_find(shard, question->session_id);
    if (session == NULL) {
        return;
    }

    session->questions--;
    if (job->failed || question->refusal != REFUSAL_NONE) {
        session_refuse_request(shard, session, question->asked,
                               job->failed ? REFUSAL_STORE_BUSY : question->refusal);
    } else if (question->type != MESSAGE_UNKNOWN) {
        session_tell(shard, session, question->type, &question->answer);
    }
}

enum refusal records_ask(struct shard *shard, struct session *session,
                         const struct message *message)
{
    if (session->questions == MAX_QUESTIONS) {
        return REFUSAL_STORE_BUSY;
    }

    struct question_job *question = memory_new(1, sizeof *question);
    question->job = (struct job){
        .run = find_answer, .finish = send_answer, .gives_up_ms = shard->now_ms + JOB_PATIENCE_MS};
    question->session_id = session->id;
    question->account = session->player != NULL ? session->player->account : 0;
    question->now_s = shard_wall_s(shard);
    question->credential = session->credential;
    question->asked = message->type;
    if (message->type == MESSAGE_ASK_STATS) {
        TEXT_COPY(question->text, message->ask_stats.name);
    } else if (message->type == MESSAGE_SAVE_OPTIONS) {
        stored_options_to_text(&message->save_options.options, question->text);
    }

    session->questions++;
    store_submit(shard->store, &question->job);
    return REFUSAL_NONE;
}

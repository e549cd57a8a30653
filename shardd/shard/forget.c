#include "shardd/shard/forget.h"

#include "base/log.h"
#include "base/text.h"
#include "shardd/records/erasure.h"
#include "shardd/records/standings.h"
#include "shardd/sessions/question.h"
#include "shardd/sessions/session_send.h"
#include "shardd/shard/departure.h"

struct forget_question {
    struct question question;
    struct shard *shard;
    char folded[NAME_KEY_SIZE];
    struct credential credential;
    int64_t account;
    int64_t now_s;
};

static enum job_progress erase(struct question *question, struct database *database, bool writable)
{
    struct forget_question *asked = CONTAINER_OF(question, struct forget_question, question);
    asked->account = standings_find(database, asked->folded);
    if (!account_has_key(database, asked->account, &asked->credential)) {
        question->refusal = REFUSAL_NOT_CLAIMED;
        return JOB_FINISHED;
    }
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    erasure_erase_player(database, asked->account, asked->now_s);
    return JOB_FINISHED;
}

static void say_goodbye(struct question *question, struct session *session)
{
    const struct forget_question *asked = CONTAINER_OF(question, struct forget_question, question);
    log_info("a player erased their own records");
    departure_note_erased(asked->shard, asked->account, asked->folded);
    if (session != NULL && session->stage == SESSION_QUERYING) {
        session_dismiss(session, REFUSAL_FORGOTTEN);
    }
}

enum refusal forget_ask(struct shard *shard, struct session *session)
{
    struct forget_question asked = {.question = {.request = MESSAGE_FORGET_ME,
                                                 .scrubs = true,
                                                 .run = erase,
                                                 .answer = say_goodbye},
                                    .shard = shard,
                                    .credential = session->credential,
                                    .now_s = context_wall_s(&shard->context)};
    TEXT_COPY(asked.folded, session->folded);
    return QUESTION_ASK(shard->store, session, &asked);
}

#include "shardd/sessions/question.h"

#include <string.h>

#include "base/memory.h"
#include "shardd/sessions/session_send.h"

static enum job_progress run(struct job *job, struct database *database, bool writable)
{
    struct question *question = CONTAINER_OF(job, struct question, job);
    question->refusal = REFUSAL_NONE;
    return question->run(question, database, writable);
}

static void finish(struct job *job)
{
    struct question *question = CONTAINER_OF(job, struct question, job);
    struct session *session = sessions_find(question->sessions, question->session_id);
    if (session != NULL) {
        session->usage.questions--;
    }

    enum refusal refusal = job->failed ? REFUSAL_STORE_BUSY : question->refusal;
    if (refusal != REFUSAL_NONE) {
        session_refuse(session, question->request, refusal);
    } else if (question->answer != NULL) {
        question->answer(question, session);
    }
}

enum refusal question_ask(struct store *store, struct session *session,
                          const struct question *question, size_t size)
{
    if (session->usage.questions == MAX_QUESTIONS) {
        return REFUSAL_STORE_BUSY;
    }

    struct question *copy = memcpy(memory_new(1, size), question, size);
    copy->job = (struct job){.run = run,
                             .finish = finish,
                             .gives_up_ms = session->table->context->now_ms + JOB_PATIENCE_MS,
                             .scrubs = question->scrubs};
    copy->sessions = session->table;
    copy->session_id = session->id;

    session->usage.questions++;
    store_submit(store, &copy->job);
    return REFUSAL_NONE;
}

/* A request that the store has to answer. The session may have gone by the time that it has. */
#pragma once

#include "shardd/sessions/session.h"
#include "shardd/store/store.h"

enum {
    MAX_QUESTIONS = 8
};

/* The first member of each kind of question, which is named `question`. */
struct question {
    struct job job;
    struct sessions *sessions;
    uint32_t session_id;

    /* The asker sets these. */
    enum message_type request;
    bool scrubs; /* see struct job */

    /* On the store thread, as a job's `run`. It may set `refusal`. */
    enum job_progress (*run)(struct question *question, struct database *database, bool writable);

    /* On the main loop, unless it failed or was refused, which the session is told. The session is
     * NULL if it has gone. May be NULL. */
    void (*answer)(struct question *question, struct session *session);

    enum refusal refusal;
};

/* Submits a copy. Refuses if the session has too many waiting. */
#define QUESTION_ASK(store, session, whole) \
    question_ask(store, session, &(whole)->question, sizeof *(whole))
enum refusal question_ask(struct store *store, struct session *session,
                          const struct question *question, size_t size);

#include "shardd/history/exports.h"

#include "base/text.h"
#include "shardd/records/account.h"
#include "shardd/records/player_export.h"
#include "shardd/records/standings.h"
#include "shardd/sessions/session_send.h"

enum {
    ROWS_PER_PART = 64
};

struct export_question {
    struct question question;
    char folded[NAME_KEY_SIZE];
    struct credential credential;
    struct ask_export request;
    struct export_part part;
};

/* With fewer rows, if need be, until it fits. */
static void read_part(struct database *database, int64_t id, const struct ask_export *request,
                      struct export_part *part)
{
    for (int most = ROWS_PER_PART; most > 0; most /= 2) {
        json_t *object =
            player_export_read_part(database, id, request->section, request->first_row, most);
        if (object == NULL) {
            return;
        }

        size_t size = json_dumpb(object, (char *)part->json, sizeof part->json, JSON_COMPACT);
        bool has_more =
            json_array_size(json_object_iter_value(json_object_iter(object))) == (size_t)most;
        json_decref(object);
        if (size <= sizeof part->json) {
            part->json_size = (int32_t)size;
            part->next_section = has_more ? request->section : request->section + 1;
            part->next_row = has_more ? request->first_row + most : 0;
            return;
        }
    }
}

static enum job_progress run(struct question *question, struct database *database, bool writable)
{
    (void)writable;
    struct export_question *asked = CONTAINER_OF(question, struct export_question, question);
    int64_t id = standings_find(database, asked->folded);
    if (account_has_key(database, id, &asked->credential)) {
        read_part(database, id, &asked->request, &asked->part);
    } else {
        question->refusal = REFUSAL_NOT_CLAIMED;
    }
    return JOB_FINISHED;
}

/* A long history takes a query longer than it is usually given. */
static void send_part(struct question *question, struct session *session)
{
    if (session != NULL) {
        session->deadline_ms = session->table->context->now_ms + LOGIN_DEADLINE_MS;
        session_tell(session, MESSAGE_DOSSIER,
                     &CONTAINER_OF(question, struct export_question, question)->part);
    }
}

enum refusal exports_ask_part(struct store *store, struct session *session,
                              const struct ask_export *request)
{
    struct export_question asked = {
        .question = {.request = MESSAGE_ASK_DOSSIER, .run = run, .answer = send_part},
        .credential = session->credential,
        .request = *request};
    TEXT_COPY(asked.folded, session->folded);
    return QUESTION_ASK(store, session, &asked);
}

#include "shardd/history/replay_downloads.h"

#include "shardd/records/replay_files.h"
#include "shardd/sessions/question.h"
#include "shardd/sessions/session_send.h"

struct list_question {
    struct question question;
    const struct replays *replays;
    int64_t account;
    struct replay_list list;
};

struct part_question {
    struct question question;
    const struct replays *replays;
    struct replay_part part;
};

static enum job_progress read_list(struct question *question, struct database *database,
                                   bool writable)
{
    (void)writable;
    struct list_question *asked = CONTAINER_OF(question, struct list_question, question);
    replay_files_list(database, asked->account, &asked->list);
    return JOB_FINISHED;
}

static void send_list(struct question *question, struct session *session)
{
    struct list_question *asked = CONTAINER_OF(question, struct list_question, question);
    struct replay_list *list = &asked->list;
    int kept = 0;
    for (int i = 0; i < list->rows_count; i++) {
        if (replays_find_room(asked->replays, list->rows[i].id.bytes) == NULL) {
            list->rows[kept++] = list->rows[i];
        }
    }
    list->rows_count = kept;
    session_tell(session, MESSAGE_REPLAYS, list);
}

enum refusal replay_downloads_ask_list(const struct replays *replays, struct player *player)
{
    struct list_question asked = {
        {.request = MESSAGE_ASK_REPLAYS, .run = read_list, .answer = send_list},
        replays,
        player->account};
    return QUESTION_ASK(replays->store, player->session, &asked);
}

static enum job_progress read_part(struct question *question, struct database *database,
                                   bool writable)
{
    (void)writable;
    struct part_question *asked = CONTAINER_OF(question, struct part_question, question);
    if (!replay_files_read(database, &asked->part)) {
        question->refusal = REFUSAL_NO_REPLAY;
    }
    return JOB_FINISHED;
}

static void send_part(struct question *question, struct session *session)
{
    const struct part_question *asked = CONTAINER_OF(question, struct part_question, question);
    if (replays_find_room(asked->replays, asked->part.asked.id.bytes) == NULL) {
        session_tell(session, MESSAGE_REPLAY, &asked->part);
    } else {
        session_refuse(session, MESSAGE_ASK_REPLAY, REFUSAL_NO_REPLAY);
    }
}

enum refusal replay_downloads_ask_part(const struct replays *replays, struct player *player,
                                       const struct ask_replay *request)
{
    struct part_question asked = {
        {.request = MESSAGE_ASK_REPLAY, .run = read_part, .answer = send_part},
        replays,
        .part.asked = *request};
    return QUESTION_ASK(replays->store, player->session, &asked);
}

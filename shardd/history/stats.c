#include "shardd/history/stats.h"

#include "base/text.h"
#include "shardd/records/standings.h"
#include "shardd/sessions/session_send.h"

struct stats_question {
    struct question question;
    char name[NAME_SIZE];
    struct stats stats;
};

struct leaderboard_question {
    struct question question;
    struct leaderboard leaderboard;
};

static enum job_progress read_stats(struct question *question, struct database *database,
                                    bool writable)
{
    (void)writable;
    struct stats_question *asked = CONTAINER_OF(question, struct stats_question, question);
    int64_t id = standings_find(database, asked->name);
    asked->stats.found = id != 0;
    standings_read_player(database, id, &asked->stats.record);
    return JOB_FINISHED;
}

static void send_stats(struct question *question, struct session *session)
{
    session_tell(session, MESSAGE_STATS,
                 &CONTAINER_OF(question, struct stats_question, question)->stats);
}

enum refusal stats_ask_player(struct store *store, struct session *session, const char *name)
{
    struct stats_question asked = {
        {.request = MESSAGE_ASK_STATS, .run = read_stats, .answer = send_stats}};
    TEXT_COPY(asked.name, name);
    return QUESTION_ASK(store, session, &asked);
}

static enum job_progress read_leaderboard(struct question *question, struct database *database,
                                          bool writable)
{
    (void)writable;
    standings_read_top(database,
                       &CONTAINER_OF(question, struct leaderboard_question, question)->leaderboard);
    return JOB_FINISHED;
}

static void send_leaderboard(struct question *question, struct session *session)
{
    session_tell(session, MESSAGE_LEADERBOARD,
                 &CONTAINER_OF(question, struct leaderboard_question, question)->leaderboard);
}

enum refusal stats_ask_leaderboard(struct store *store, struct session *session, bool of_programs)
{
    struct leaderboard_question asked = {
        {.request = MESSAGE_ASK_LEADERBOARD, .run = read_leaderboard, .answer = send_leaderboard},
        .leaderboard.programs = of_programs};
    return QUESTION_ASK(store, session, &asked);
}

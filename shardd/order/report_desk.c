#include "shardd/order/report_desk.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "shardd/order/evidence.h"
#include "shardd/sessions/question.h"
#include "shardd/sessions/session_send.h"

enum {
    MOST_ANNOUNCED = 5 /* at once, as when a shard catches up with its cluster */
};

struct filing {
    struct question question;
    struct report_desk *desk;
    struct report report;
    char target[NAME_SIZE];
    char shard_id[SHARD_ID_SIZE];
    struct chat_line lines[MAX_REPORT_LINES];
    enum report_verdict verdict;
};

/* One that reads rows for people who are online. */
struct news_job {
    struct job job;
    struct report_desk *desk;
    int64_t id; /* a report's to read on from, or an account's */
    bool counts_open;
    int64_t open_count;
    json_t *rows;
};

static enum job_progress write_report(struct question *question, struct database *database,
                                      bool writable)
{
    struct filing *filing = CONTAINER_OF(question, struct filing, question);
    filing->report.shard = filing->shard_id;
    filing->report.lines = filing->lines;
    filing->verdict = reports_check(database, &filing->report);
    if (filing->verdict != REPORT_WELCOME) {
        return JOB_FINISHED;
    }
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    reports_add(database, &filing->report);
    return JOB_FINISHED;
}

static void answer_reporter(struct question *question, struct session *session)
{
    static const char *const words[] = {
        [REPORT_WELCOME] = "is with the moderators, with the chat that you saw. Thank you.",
        [REPORT_REPEATED] = "is still open. You can add another in a few minutes.",
        [REPORT_TOO_SOON] = "was not taken: you have made many lately. /ignore still works.",
        [REPORT_TOO_MANY] = "was not taken: the moderators have too many. /ignore still works.",
    };
    const struct filing *filing = CONTAINER_OF(question, struct filing, question);
    if (session != NULL && session->player != NULL) {
        talk_tell(filing->desk->talk, session->player, "Your report about %s %s", filing->target,
                  words[filing->verdict]);
    }
    if (filing->verdict != REPORT_WELCOME && session != NULL) {
        allowance_refund(&session->origin->reports, &rate_origin_reports);
    }
    if (filing->verdict == REPORT_WELCOME) {
        log_info("a player has made a report");
        report_desk_announce(filing->desk);
    }
}

void report_desk_file(struct report_desk *desk, struct player *reporter, const struct named *target,
                      const char *reason)
{
    const struct players *players = desk->talk->rooms->players;
    if (!allowance_spend(&reporter->session->origin->reports, &rate_origin_reports,
                         players->context->now_ms)) {
        talk_tell(desk->talk, reporter,
                  "Your report about %s was not taken: many have come from your address lately.",
                  named_label(target).text);
        return;
    }

    struct filing filing = {
        .question = {.request = MESSAGE_SAY, .run = write_report, .answer = answer_reporter},
        .desk = desk,
        .report = {context_wall_s(players->context), reporter->account, target->account}};
    TEXT_COPY(filing.report.reason, reason);
    TEXT_COPY(filing.target, named_label(target).text);
    filing.report.line_count =
        evidence_gather(desk->talk, reporter, target->name.shown, filing.lines);

    struct remote_shard own;
    cluster_describe_own(players->cluster, &own);
    TEXT_COPY(filing.shard_id, own.id);

    const struct room *room = reporter->room;
    if (room != NULL && room_live_match(room) != NULL) {
        sodium_bin2hex(filing.report.match, sizeof filing.report.match, match_id(room->match),
                       MATCH_ID_SIZE);
    }
    session_refuse(reporter->session, MESSAGE_SAY,
                   QUESTION_ASK(desk->store, reporter->session, &filing));
}

static void release(struct job *job)
{
    json_decref(CONTAINER_OF(job, struct news_job, job)->rows);
}

static enum job_progress read_new(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct news_job *news = CONTAINER_OF(job, struct news_job, job);
    news->rows = reports_read_open(database, news->id, 0);

    size_t count = json_array_size(news->rows);
    for (size_t i = count > MOST_ANNOUNCED ? count - MOST_ANNOUNCED : 0; i < count; i++) {
        json_t *report = json_array_get(news->rows, i);
        json_object_set_new(report, "accused",
                            reports_read_accused(database, json_get_number(report, "id")));
    }
    return JOB_FINISHED;
}

static bool is_accused(const json_t *report, const struct player *player)
{
    const json_t *accused = json_object_get(report, "accused");
    for (size_t i = 0; i < json_array_size(accused); i++) {
        if (json_get_number(json_array_get(accused, i), "player") == player->account) {
            return true;
        }
    }
    return false;
}

/* A moderator must not learn who has reported them. */
static void tell_moderators(struct report_desk *desk, const json_t *report)
{
    char text[CHAT_SIZE];
    int64_t id = json_get_number(report, "id");
    TEXT_FORMAT(text, "%s reports %s (/report %" PRId64 " shows it): %s",
                json_get_text(report, "reporter"), json_get_text(report, "target"), id,
                json_get_text(report, "reason"));

    struct player *player;
    TAILQ_FOREACH (player, &desk->talk->rooms->players->all, links.all) {
        if (player->rights.role != ROLE_PLAYER && !is_accused(report, player)) {
            talk_notify(desk->talk, player, text);
        }
    }
}

static void announce_new(struct job *job)
{
    const struct news_job *news = CONTAINER_OF(job, struct news_job, job);
    size_t count = json_array_size(news->rows);
    for (size_t i = count > MOST_ANNOUNCED ? count - MOST_ANNOUNCED : 0; i < count; i++) {
        const json_t *report = json_array_get(news->rows, i);
        if (json_get_number(report, "id") > news->desk->announced_id) {
            news->desk->announced_id = json_get_number(report, "id");
            tell_moderators(news->desk, report);
        }
    }
    release(job);
}

void report_desk_announce(struct report_desk *desk)
{
    struct news_job news = {.job = {.run = read_new, .finish = announce_new, .abandon = release},
                            .desk = desk,
                            .id = desk->announced_id};
    STORE_SUBMIT_COPY(desk->store, &news);
}

static enum job_progress take_outcomes(struct job *job, struct database *database, bool writable)
{
    struct news_job *news = CONTAINER_OF(job, struct news_job, job);
    json_decref(news->rows);
    news->rows = reports_read_untold(database, news->id);
    news->open_count = news->counts_open ? reports_count_open(database, news->id) : 0;
    if (json_array_size(news->rows) > 0 && !writable) {
        return JOB_MUST_WRITE;
    }

    for (size_t i = 0; i < json_array_size(news->rows); i++) {
        reports_note_told(database, json_get_number(json_array_get(news->rows, i), "id"));
    }
    return JOB_FINISHED;
}

static void tell_outcomes(struct job *job)
{
    const struct news_job *news = CONTAINER_OF(job, struct news_job, job);
    struct talk *talk = news->desk->talk;
    struct player *player =
        job->failed ? NULL : players_find_account(talk->rooms->players, news->id);

    char text[CHAT_SIZE];
    for (size_t i = 0; player != NULL && i < json_array_size(news->rows); i++) {
        TEXT_FORMAT(text, "A moderator has resolved your report about %s. Thank you.",
                    json_get_text(json_array_get(news->rows, i), "target"));
        talk_notify(talk, player, text);
    }
    if (player != NULL && news->open_count > 0) {
        TEXT_FORMAT(text, "Open reports: %" PRId64 ". /reports lists them.", news->open_count);
        talk_notify(talk, player, text);
    }
    release(job);
}

static void ask_for_outcomes(struct report_desk *desk, const struct player *player,
                             bool counts_open)
{
    struct news_job news = {.job = {.run = take_outcomes,
                                    .finish = tell_outcomes,
                                    .abandon = release,
                                    .gives_up_ms = desk->talk->context->now_ms + JOB_PATIENCE_MS},
                            .desk = desk,
                            .id = player->account,
                            .counts_open = counts_open};
    STORE_SUBMIT_COPY(desk->store, &news);
}

void report_desk_tell_outcomes(struct report_desk *desk, int64_t account)
{
    const struct player *player = players_find_account(desk->talk->rooms->players, account);
    if (player != NULL && player->session != NULL) {
        ask_for_outcomes(desk, player, false);
    }
}

void report_desk_greet(struct report_desk *desk, const struct player *player)
{
    ask_for_outcomes(desk, player, player->rights.role != ROLE_PLAYER);
}

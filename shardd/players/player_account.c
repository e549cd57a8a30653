#include "shardd/players/player_account.h"

#include "shardd/sessions/question.h"
#include "shardd/sessions/session_send.h"

struct seen_job {
    struct job job;
    int64_t account;
    int64_t now_s;
    struct choices choices;
    struct credential credential;
};

struct address_job {
    struct job job;
    int64_t account;
    int64_t now_s;
    char hash[ADDRESS_HASH_SIZE];
};

struct options_question {
    struct question question;
    int64_t account;
    char text[STORED_OPTIONS_SIZE];
};

struct code_question {
    struct question question;
    int64_t account;
    int64_t now_s;
    struct credential credential;
    struct link_code code;
};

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

void player_account_mark_seen(struct store *store, const struct context *context,
                              const struct player *player)
{
    struct seen_job seen = {
        .job = {.run = write_seen, .gives_up_ms = context->now_ms + JOB_PATIENCE_MS},
        .account = player->account,
        .now_s = context_wall_s(context),
        .choices = player->choices,
        .credential = player->credential};
    STORE_SUBMIT_COPY(store, &seen);
}

static enum job_progress write_address(struct job *job, struct database *database, bool writable)
{
    const struct address_job *seen = CONTAINER_OF(job, struct address_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    alts_note_address(database, seen->account, seen->hash, seen->now_s);
    return JOB_FINISHED;
}

void player_account_note_address(struct store *store, const struct players *players,
                                 const struct player *player)
{
    const struct context *context = players->context;
    struct address_job seen = {
        .job = {.run = write_address, .gives_up_ms = context->now_ms + JOB_PATIENCE_MS},
        .account = player->account,
        .now_s = context_wall_s(context)};
    cluster_hash_address(players->cluster, &player->address, seen.hash);
    STORE_SUBMIT_COPY(store, &seen);
}

static enum job_progress write_options(struct question *question, struct database *database,
                                       bool writable)
{
    const struct options_question *asked =
        CONTAINER_OF(question, struct options_question, question);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    account_save_options(database, asked->account, asked->text);
    return JOB_FINISHED;
}

enum refusal player_account_save_options(struct store *store, struct player *player,
                                         const struct stored_options *options)
{
    struct options_question asked = {{.request = MESSAGE_SAVE_OPTIONS, .run = write_options},
                                     player->account};
    stored_options_to_text(options, asked.text);
    return QUESTION_ASK(store, player->session, &asked);
}

/* The key is checked again here, since the name's keys may have been reset meanwhile. */
static enum job_progress write_code(struct question *question, struct database *database,
                                    bool writable)
{
    struct code_question *asked = CONTAINER_OF(question, struct code_question, question);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    if (account_has_key(database, asked->account, &asked->credential)) {
        account_issue_link_code(database, asked->account, asked->now_s, asked->code.code);
    } else {
        question->refusal = REFUSAL_NOT_CLAIMED;
    }
    return JOB_FINISHED;
}

static void send_code(struct question *question, struct session *session)
{
    session_tell(session, MESSAGE_CODE,
                 &CONTAINER_OF(question, struct code_question, question)->code);
}

enum refusal player_account_ask_code(struct store *store, const struct context *context,
                                     struct player *player)
{
    if (!player->rights.holds_key || !context->settings.claim_names) {
        return REFUSAL_NOT_CLAIMED;
    }

    struct code_question asked = {
        .question = {.request = MESSAGE_ASK_CODE, .run = write_code, .answer = send_code},
        .account = player->account,
        .now_s = context_wall_s(context),
        .credential = player->credential,
        .code.valid_s = LINK_CODE_LIFETIME_S};
    return QUESTION_ASK(store, player->session, &asked);
}

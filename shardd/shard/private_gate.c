#include "shardd/shard/private_gate.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "shardd/sessions/session_send.h"

struct gate_job {
    struct job job;
    struct shard *shard;
    uint32_t session_id;
    login_step *next;
    struct login login;
    struct account_request request;
    bool is_known;
};

static enum job_progress look_up(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct gate_job *gate = CONTAINER_OF(job, struct gate_job, job);
    gate->is_known = account_is_known(database, &gate->request);
    return JOB_FINISHED;
}

static enum refusal refusal_for(const struct gate_job *gate)
{
    if (gate->job.failed) {
        return REFUSAL_STORE_BUSY;
    }

    /* One whom another shard has sent may have registered a moment ago, and dials again. */
    if (!sodium_is_zero(gate->login.ticket, TICKET_SIZE)) {
        cluster_sync_soon(gate->shard->cluster);
        return REFUSAL_MOVED;
    }

    bool is_out_of_guesses = gate->request.code[0] != '\0' && !gate->request.may_guess;
    return is_out_of_guesses ? REFUSAL_TOO_MANY_GUESSES : REFUSAL_INVITE_ONLY;
}

static void finish(struct job *job)
{
    const struct gate_job *gate = CONTAINER_OF(job, struct gate_job, job);
    struct session *session = sessions_find(&gate->shard->sessions, gate->session_id);
    if (session == NULL || session->stage != SESSION_LOGGING_IN) {
        return;
    }
    if (job->failed || !gate->is_known) {
        session_dismiss(session, refusal_for(gate));
        return;
    }

    if (gate->request.may_guess) {
        allowance_refund(&session->origin->guesses, &rate_origin_guesses);
    }
    gate->next(gate->shard, session, &gate->login);
}

void private_gate_ask(struct shard *shard, struct session *session, const struct login *login,
                      login_step *next)
{
    const struct context *context = &shard->context;
    bool is_gateway = memcmp(session->credential.key, shard->logins.gateway_key, KEY_SIZE) == 0 &&
                      !login->voucher.given;
    if (context->settings.access == ACCESS_OPEN || is_gateway) {
        next(shard, session, login);
        return;
    }

    struct gate_job gate = {.job = {.run = look_up, .finish = finish},
                            .shard = shard,
                            .session_id = session->id,
                            .next = next,
                            .login = *login,
                            .request = {.credential = session->credential,
                                        .claim_names = context->settings.claim_names,
                                        .now_s = context_wall_s(context)}};
    if (!name_parse(&gate.request.name, login->name)) {
        gate.request.name = (struct name){0};
    }
    TEXT_COPY(gate.request.code, login->code);
    gate.request.may_guess =
        login->code[0] != '\0' &&
        allowance_spend(&session->origin->guesses, &rate_origin_guesses, context->now_ms);

    session->stage = SESSION_LOGGING_IN;
    STORE_SUBMIT_COPY(shard->store, &gate);
}

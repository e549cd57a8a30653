#include "shardd/shard/name_check.h"

#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "shardd/players/transfer.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/sessions/session_send.h"
#include "shardd/shard/departure.h"
#include "shardd/shard/welcome.h"

enum {
    STORE_PATIENCE_MS = 8000
};

/* What the shard's load means for a login, unless it turns out to be a moderator's. */
enum crowding {
    CROWDING_NONE,
    CROWDING_SENDS_ON, /* to a shard that has room */
    CROWDING_REFUSES,
};

struct login_job {
    struct job job;
    struct shard *shard;
    uint32_t session_id;
    enum login_purpose purpose;
    bool spent_registration;
    bool spent_guess;
    struct account_request request;
    struct account account;
    struct social_circle circle;

    uint8_t ticket[TICKET_SIZE];
    struct verdict verdict; /* the cluster's */
    bool has_waited;        /* for a verdict that allows a claim */
    bool wants_to_claim;    /* but this verdict doesn't allow it */
    enum crowding crowding;
};

/* NULL if it has gone, or been turned away. */
static struct session *session_of(const struct login_job *job)
{
    struct session *session = sessions_find(&job->shard->sessions, job->session_id);
    return session != NULL && session->stage == SESSION_LOGGING_IN ? session : NULL;
}

static bool is_staff(const struct account *account)
{
    return account->claimed && account->proved && account->role != ROLE_PLAYER;
}

static enum job_progress open_account(struct job *job, struct database *database, bool writable)
{
    struct login_job *login = CONTAINER_OF(job, struct login_job, job);
    enum job_progress progress = account_open(database, writable, &login->request, &login->account);

    /* Nobody is registered and then turned away. */
    if (login->crowding == CROWDING_REFUSES && login->account.refusal == REFUSAL_NONE &&
        !is_staff(&login->account)) {
        login->account.refusal = REFUSAL_BUSY_FOR_LOGINS;
        progress = JOB_FINISHED;
    }

    login->wants_to_claim =
        progress == JOB_MUST_WRITE && login->verdict.clearance != CLEARANCE_FULL;
    const struct account *account = &login->account;
    if (progress == JOB_FINISHED && login->purpose != LOGIN_PROBE &&
        account->refusal == REFUSAL_NONE) {
        circle_read(database, account->id, account->claimed && account->proved, &login->circle);
    }
    return login->purpose == LOGIN_PROBE || login->wants_to_claim ? JOB_FINISHED : progress;
}

/* Whoever is on the shard or in its cluster already keeps their place, as does a held seat. */
static enum crowding crowding_for(const struct login_job *job)
{
    const struct shard *shard = job->shard;
    if (shard->context.load.level != LOAD_HOLDS_LOGINS || job->request.is_online ||
        job->verdict.asks_again) {
        return CROWDING_NONE;
    }

    /* Two busy shards must not pass a player back and forth. */
    bool was_sent = !sodium_is_zero(job->ticket, TICKET_SIZE);
    return !was_sent && transfer_finds_room(&shard->players) ? CROWDING_SENDS_ON : CROWDING_REFUSES;
}

static void take_verdict(void *context, const struct verdict *verdict)
{
    struct login_job *job = context;
    struct shard *shard = job->shard;
    if (verdict->clearance == CLEARANCE_CANCELLED) {
        struct session *session = session_of(job);
        if (session != NULL) {
            session_dismiss(session, REFUSAL_MOVED);
        }
        shard->logins.pending--;
        free(job);
        return;
    }

    job->verdict = *verdict;
    if (verdict->clearance == CLEARANCE_ELSEWHERE) {
        job->request.is_online = true;
    }
    job->crowding = crowding_for(job);
    job->job.gives_up_ms = shard->context.now_ms + STORE_PATIENCE_MS;
    store_submit(shard->store, &job->job);
}

static void ask_cluster(struct login_job *job)
{
    struct lease_request request = {.session_id = job->session_id,
                                    .folded = job->request.name.folded,
                                    .key = job->request.credential.key,
                                    .ticket = job->ticket,
                                    .insists = job->has_waited,
                                    .take_verdict = take_verdict,
                                    .context = job};
    cluster_ask_lease(job->shard->cluster, &request);
}

/* Whether they may take over is for the shard that has the player to say. */
static void send_to_holder(struct session *session, const struct login_job *job)
{
    enum refusal refusal = job->account.refusal;
    if (refusal == REFUSAL_NAME_CLAIMED) {
        session_dismiss(session, REFUSAL_NAME_IN_USE_CLAIMED);
    } else if (refusal != REFUSAL_NONE) {
        session_dismiss(session, refusal);
    } else if (job->wants_to_claim || job->purpose != LOGIN_PLAY ||
               !transfer_login(&job->shard->players, session, job->verdict.holder)) {
        session_dismiss(session, REFUSAL_NAME_IN_USE);
    }
}

/* Returns whether the cluster's state settled the login, or made it wait. */
static bool defer_to_cluster(struct session *session, const struct login_job *job)
{
    if (job->wants_to_claim && !job->has_waited) {
        struct login_job *again = memcpy(memory_new(1, sizeof *job), job, sizeof *job);
        again->has_waited = true;
        again->circle = (struct social_circle){0};
        again->spent_registration = false;
        again->spent_guess = false;
        job->shard->logins.pending++;
        ask_cluster(again);
    } else if (job->verdict.clearance == CLEARANCE_ELSEWHERE) {
        send_to_holder(session, job);
    } else if (job->wants_to_claim) {
        session_dismiss(session, REFUSAL_CLAIMS_WAIT);
    } else {
        return false;
    }
    return true;
}

static bool may_replace(const struct player *online, const struct session *session,
                        const struct login_job *job)
{
    const struct credential *credential = &session->credential;
    bool same_credential = credential->kind == online->credential.kind &&
                           memcmp(credential->key, online->credential.key, KEY_SIZE) == 0;

    /* An address is all that a guest has, and others may share it, so it displaces nobody who is
     * there. */
    if (credential->kind == CREDENTIAL_NONE) {
        same_credential = same_credential && (online->session == NULL || online->away) &&
                          memcmp(online->address.ip, session->address.ip, IP_SIZE) == 0;
    }
    return job->purpose == LOGIN_PLAY && (job->account.proved || same_credential);
}

/* What a login spends in advance counts only if it registered a name, or had the wrong code. */
static void refund_unused(struct shard *shard, struct origin *origin, const struct login_job *job)
{
    if (job->spent_registration && !job->account.registered_now) {
        allowance_refund(&shard->logins.registrations, &rate_shard_registrations);
        allowance_refund(&origin->registrations, &rate_origin_registrations);
    }
    enum refusal refusal = job->account.refusal;
    if (job->spent_guess && refusal != REFUSAL_CODE_WRONG && refusal != REFUSAL_INVITE_ONLY) {
        allowance_refund(&origin->guesses, &rate_origin_guesses);
    }
}

/* Settings, assets and the name's use may all have changed while the store was being asked. */
static enum refusal judge(const struct shard *shard, const struct session *session,
                          const struct login_job *job, const struct player *online)
{
    const struct account *account = &job->account;
    enum refusal refusal = job->job.failed ? REFUSAL_STORE_BUSY : account->refusal;
    if (refusal == REFUSAL_NONE && shard->context.settings.claim_names && account->claimed &&
        !account->proved) {
        refusal = REFUSAL_NAME_CLAIMED;
    }

    if (!welcome_is_open_to(shard, online)) {
        return REFUSAL_SHUTTING_DOWN;
    }
    if (refusal != REFUSAL_NONE) {
        return refusal == REFUSAL_NAME_CLAIMED && online != NULL ? REFUSAL_NAME_IN_USE_CLAIMED
                                                                 : refusal;
    }
    if (online != NULL &&
        (online->account != account->id || online->is_program != account->record.program ||
         !may_replace(online, session, job))) {
        return REFUSAL_NAME_IN_USE;
    }

    /* The login of a client that has crashed can arrive after that of its successor. */
    if (online != NULL && online->session != NULL && online->session->serial > session->serial) {
        return REFUSAL_REPLACED;
    }
    return session->catalog == asset_reload_catalog_for(&shard->rooms, session->folded)
               ? REFUSAL_NONE
               : REFUSAL_ASSETS_CHANGED;
}

/* The first release's client asks for another name only after a refusal that it knows. */
static void turn_away(struct session *session, enum refusal refusal)
{
    struct goodbye goodbye = session_goodbye(refusal);
    if (refusal == REFUSAL_NAME_RESERVED && !session_knows_expansion(session)) {
        goodbye.refusal = REFUSAL_NAME_LOOKALIKE;
    }
    session_dismiss_with(session, &goodbye);
}

static void conclude(struct login_job *job)
{
    struct shard *shard = job->shard;
    struct session *session = session_of(job);
    shard->logins.pending--;
    if (session == NULL) {
        return;
    }

    refund_unused(shard, session->origin, job);
    if (job->purpose == LOGIN_PROBE) {
        turn_away(session, job->job.failed ? REFUSAL_STORE_BUSY : job->account.refusal);
        return;
    }
    if (!job->job.failed && defer_to_cluster(session, job)) {
        return;
    }

    struct player *online = players_find(&shard->players, job->request.name.folded);
    const struct sanction *ban = players_find_sanction(&shard->players, session, SANCTION_BAN);
    enum refusal refusal = judge(shard, session, job, online);
    if (ban != NULL) {
        departure_turn_away_banned(session, ban);
    } else if (refusal != REFUSAL_NONE) {
        turn_away(session, refusal);
    } else {
        welcome_player(shard, session,
                       &(struct admission){&job->request.name, &job->account, &job->circle,
                                           .has_ticket = !sodium_is_zero(job->ticket, TICKET_SIZE),
                                           .asks_again = job->verdict.asks_again});
        if (job->crowding == CROWDING_SENDS_ON && !is_staff(&job->account)) {
            transfer_to_any(&shard->players, session->player);
        }
    }
}

static void release_login(struct job *job)
{
    circle_free(&CONTAINER_OF(job, struct login_job, job)->circle);
}

static void finish_login(struct job *job)
{
    conclude(CONTAINER_OF(job, struct login_job, job));
    release_login(job);
}

static bool spend_registration(struct shard *shard, struct origin *origin)
{
    if (!allowance_spend(&origin->registrations, &rate_origin_registrations,
                         shard->context.now_ms)) {
        return false;
    }
    if (!allowance_spend(&shard->logins.registrations, &rate_shard_registrations,
                         shard->context.now_ms)) {
        allowance_refund(&origin->registrations, &rate_origin_registrations);
        return false;
    }
    return true;
}

void name_check_begin(struct shard *shard, struct session *session, const struct login *login,
                      const struct name *name)
{
    bool limited = shard->context.settings.max_per_address > 0 && login->purpose != LOGIN_PROBE;
    struct login_job *job = memory_new(1, sizeof *job);
    job->job = (struct job){.run = open_account,
                            .finish = finish_login,
                            .abandon = release_login,
                            .gives_up_ms = shard->context.now_ms + STORE_PATIENCE_MS};
    job->shard = shard;
    job->session_id = session->id;
    job->purpose = (enum login_purpose)login->purpose;
    job->spent_registration = limited && spend_registration(shard, session->origin);
    job->spent_guess =
        login->code[0] != '\0' &&
        allowance_spend(&session->origin->guesses, &rate_origin_guesses, shard->context.now_ms);
    job->request = (struct account_request){
        .name = *name,
        .credential = session->credential,
        .claim_names = shard->context.settings.claim_names,
        .needs_invitation = shard->context.settings.access == ACCESS_INVITE,
        .may_register = !limited || job->spent_registration,
        .may_guess = job->spent_guess,
        .is_program = session->way_in == WAY_PROGRAM,
        .is_online = players_find(&shard->players, name->folded) != NULL,
        .now_s = context_wall_s(&shard->context),
    };
    TEXT_COPY(job->request.code, login->code);

    session->stage = SESSION_LOGGING_IN;
    shard->logins.pending++;
    if (login->purpose != LOGIN_PROBE) {
        memcpy(job->ticket, login->ticket, TICKET_SIZE);
        ask_cluster(job);
    } else {
        store_submit(shard->store, &job->job);
    }
}

void name_check_cancel_waits(struct shard *shard)
{
    cluster_cancel_leases(shard->cluster);
}

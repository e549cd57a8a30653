#include "shardd/shard/login.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/cluster/lease.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/rooms/catalogs.h"
#include "shardd/social/shard_screen.h"
#include "shardd/history/rounds.h"
#include "shardd/rooms/room.h"
#include "shardd/rooms/watch.h"

enum {
    STORE_PATIENCE_MS = 8000
};

_Static_assert((int)MAX_LISTED_ASSETS == MAX_ASSETS && sizeof(struct asset_hash) == ASSET_HASH_SIZE,
               "a login can list a whole catalog");

struct login_job {
    struct job job;
    uint32_t session_id;
    enum login_purpose purpose;
    bool spent_registration;
    bool spent_guess;
    struct account_request request;
    struct account account;

    /* In a cluster. */
    uint8_t ticket[TICKET_SIZE];
    struct verdict verdict;
    bool has_waited;
    bool wants_to_claim; /* and may not */
};

static bool client_has(const struct login *login, const struct asset *asset)
{
    for (int i = 0; i < login->assets_count; i++) {
        if (memcmp(login->assets[i].bytes, asset->hash, ASSET_HASH_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_assets(struct shard *shard, struct session *session, const struct login *login)
{
    const struct asset_set *files = &session->catalog->files;
    struct goodbye goodbye = {.refusal = REFUSAL_ASSETS_DIFFER};
    for (int i = 0; i < files->count; i++) {
        if (client_has(login, &files->assets[i])) {
            continue;
        }
        if (goodbye.files_count < MAX_LISTED_FILES) {
            text_copy(goodbye.files[goodbye.files_count++].text, NAME_SIZE, files->assets[i].name);
        } else {
            goodbye.more_files++;
        }
    }

    if (goodbye.files_count > 0) {
        TEXT_COPY(goodbye.text, refusal_text(REFUSAL_ASSETS_DIFFER));
        session_dismiss_with(shard, session, &goodbye);
    }
    return goodbye.files_count == 0;
}

static bool check_name(struct shard *shard, struct session *session, const struct login *login,
                       struct name *name)
{
    if (name_parse(name, login->name)) {
        return true;
    }

    struct goodbye goodbye = {.refusal = REFUSAL_NAME_INVALID};
    TEXT_FORMAT(goodbye.text, "%s %s", refusal_text(REFUSAL_NAME_INVALID), name_rule);
    session_dismiss_with(shard, session, &goodbye);
    return false;
}

static bool is_open_to(const struct shard *shard, const struct player *online)
{
    bool is_playing =
        online != NULL && online->room != NULL && room_live_match(online->room) != NULL;
    return shard->stage == SHARD_OPEN || (shard->stage == SHARD_DRAINING && is_playing);
}

/* One who would replace a player takes over that player's place in each count. */
static enum refusal check_capacity(const struct shard *shard, const struct session *session,
                                   const struct player *online)
{
    const struct settings *settings = &shard->settings;
    if (!is_open_to(shard, online)) {
        return REFUSAL_SHUTTING_DOWN;
    }
    if (online == NULL && shard->player_count + shard->logins_pending >= settings->max_players) {
        return REFUSAL_SHARD_FULL;
    }

    bool takes_slot =
        online != NULL && online->session != NULL && online->session->origin == session->origin;
    bool crowded = settings->max_per_address > 0 &&
                   session->origin->players - takes_slot >= settings->max_per_address;
    return crowded ? REFUSAL_ADDRESS_FULL : REFUSAL_NONE;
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

static void list_assets(const struct session *session, struct welcome *welcome)
{
    const struct asset_set *files = &session->catalog->files;
    welcome->assets_count = files->count;
    for (int i = 0; i < files->count; i++) {
        memcpy(welcome->assets[i].bytes, files->assets[i].hash, ASSET_HASH_SIZE);
    }
}

static void send_welcome(struct shard *shard, const struct player *player,
                         const struct account *account)
{
    struct welcome welcome = {
        .protocol_version = PROTOCOL_VERSION,
        .player_id = player->id,
        .record = account->record,
        .registered_now = account->registered_now,
        .claimed = account->claimed,

        .resumes = player->room != NULL,
        .options = account->options,
        .revision = player->session->revision,
    };
    shard_describe(shard, &welcome.shard);
    TEXT_COPY(welcome.guest_code, account->guest_code);
    list_assets(player->session, &welcome);

    session_tell(shard, player->session, MESSAGE_WELCOME, &welcome);
}

static void admit(struct shard *shard, struct session *session, struct player *player,
                  const struct login_job *job)
{
    if (player == NULL) {
        player = player_add(shard, &job->request.name, &job->account);
    } else if (player->session != NULL) {
        session_dismiss(shard, player->session, REFUSAL_REPLACED);
    }

    watch_end(shard, player);
    session->stage = SESSION_PLAYING;
    session->player = player;
    player->session = session;
    player->away = false;
    player->has_just_moved = job->verdict.asks_again;
    player->claimed = job->account.claimed;
    player->holds_key = job->account.claimed && job->account.proved;
    player->admin = player->holds_key && job->account.admin;
    player->settings_version = shard->settings_version;
    shard->counters.logins++;
    player->credential = session->credential;
    player->address = session->address;
    if (player->holds_key) {
        sanctions_follow_key(&shard->sanctions, player->folded, player->credential.key);
    }

    char address[ADDRESS_TEXT_SIZE];
    address_format(&session->address, address);
    log_info("%s %s from %s", player->name,
             job->account.registered_now ? "registered" : "logged in", address);
    if (!job->account.registered_now) {
        records_mark_seen(shard, player);
    }

    send_welcome(shard, player, &job->account);
    if (player->room != NULL) {
        room_show(shard, player);
    } else {
        hall_enter(shard, player);
    }
}

static enum job_progress open_account(struct job *job, struct database *database, bool writable)
{
    struct login_job *login = CONTAINER_OF(job, struct login_job, job);
    enum job_progress progress = account_open(database, writable, &login->request, &login->account);
    login->wants_to_claim =
        progress == JOB_MUST_WRITE && login->verdict.clearance != CLEARANCE_FULL;
    return login->purpose == LOGIN_PROBE || login->wants_to_claim ? JOB_FINISHED : progress;
}

static void take_verdict(struct shard *shard, void *context, const struct verdict *verdict)
{
    struct login_job *job = context;
    if (verdict->clearance == CLEARANCE_CANCELLED) {
        shard->logins_pending--;
        free(job);
        return;
    }

    job->verdict = *verdict;
    job->request.is_online |= verdict->clearance == CLEARANCE_ELSEWHERE;
    job->job.gives_up_ms = shard->now_ms + STORE_PATIENCE_MS;
    store_submit(shard->store, &job->job);
}

/* Returns whether the cluster's state settled the login, or made it wait. */
static bool defer_to_cluster(struct shard *shard, struct session *session,
                             const struct login_job *job)
{
    enum refusal refusal = job->account.refusal;
    if (job->verdict.clearance == CLEARANCE_ELSEWHERE &&
        (!job->wants_to_claim || job->has_waited)) {
        /* Whether they may take over is for the shard that has the player to say. */
        bool may_follow =
            refusal == REFUSAL_NONE && !job->wants_to_claim && job->purpose == LOGIN_PLAY;
        if (!may_follow || !directory_send_login(shard, session, job->verdict.holder)) {
            session_dismiss(shard, session,
                            refusal == REFUSAL_NAME_CLAIMED ? REFUSAL_NAME_IN_USE_CLAIMED
                            : refusal != REFUSAL_NONE       ? refusal
                                                            : REFUSAL_NAME_IN_USE);
        }
        return true;
    }

    if (job->wants_to_claim && job->has_waited) {
        session_dismiss(shard, session, REFUSAL_CLAIMS_WAIT);
    } else if (job->wants_to_claim) {
        struct login_job *again = memcpy(memory_new(1, sizeof *job), job, sizeof *job);
        again->has_waited = true;
        again->spent_registration = false;
        again->spent_guess = false;
        shard->logins_pending++;
        admission_ask(shard, session, &again->request.name, again->ticket, true, take_verdict,
                      again);
    }
    return job->wants_to_claim;
}

/* What a login spends in advance counts only if it registered a name, or had the wrong code. */
static void refund_unused(struct shard *shard, struct origin *origin, const struct login_job *job)
{
    if (job->spent_registration && !job->account.registered_now) {
        allowance_refund(&shard->registrations, &rate_shard_registrations);
        allowance_refund(&origin->registrations, &rate_origin_registrations);
    }
    if (job->spent_guess && job->account.refusal != REFUSAL_CODE_WRONG) {
        allowance_refund(&origin->guesses, &rate_origin_guesses);
    }
}

/* Settings, assets and the name's use may all have changed while the store was being asked. */
static enum refusal judge(const struct shard *shard, const struct session *session,
                          const struct login_job *job, const struct player *online)
{
    const struct account *account = &job->account;
    enum refusal refusal = job->job.failed ? REFUSAL_STORE_BUSY : account->refusal;
    if (refusal == REFUSAL_NONE && shard->settings.claim_names && account->claimed &&
        !account->proved) {
        refusal = REFUSAL_NAME_CLAIMED;
    }

    if (!is_open_to(shard, online)) {
        return REFUSAL_SHUTTING_DOWN;
    }
    if (refusal != REFUSAL_NONE) {
        return refusal == REFUSAL_NAME_CLAIMED && online != NULL ? REFUSAL_NAME_IN_USE_CLAIMED
                                                                 : refusal;
    }
    if (online != NULL && (online->account != account->id || !may_replace(online, session, job))) {
        return REFUSAL_NAME_IN_USE;
    }

    /* The login of a client that has crashed can arrive after that of its successor. */
    if (online != NULL && online->session != NULL && online->session->serial > session->serial) {
        return REFUSAL_REPLACED;
    }
    return session->catalog == edition_for_name(shard, session->folded) ? REFUSAL_NONE
                                                                        : REFUSAL_ASSETS_CHANGED;
}

static void finish_login(struct job *finished, struct shard *shard)
{
    const struct login_job *job = CONTAINER_OF(finished, struct login_job, job);
    struct session *session = session_find(shard, job->session_id);
    shard->logins_pending--;
    if (session == NULL || session->stage != SESSION_LOGGING_IN) {
        return;
    }

    refund_unused(shard, session->origin, job);
    if (job->purpose == LOGIN_PROBE) {
        session_dismiss(shard, session,
                        finished->failed ? REFUSAL_STORE_BUSY : job->account.refusal);
        return;
    }
    if (!finished->failed && defer_to_cluster(shard, session, job)) {
        return;
    }

    struct player *online = player_find(shard, job->request.name.folded);
    const struct sanction *ban = session_sanction(shard, session, SANCTION_BAN);
    enum refusal refusal = judge(shard, session, job, online);
    if (ban != NULL) {
        session_ban(shard, session, ban);
    } else if (refusal != REFUSAL_NONE) {
        session_dismiss(shard, session, refusal);
    } else {
        admit(shard, session, online, job);
    }
}

static struct credential vouched_credential(const struct voucher *voucher)
{
    if (!voucher->has_key) {
        return (struct credential){.kind = CREDENTIAL_NONE};
    }

    struct credential credential = {.kind = CREDENTIAL_SSH};
    if (sodium_is_zero(voucher->certified_key, KEY_SIZE)) {
        memcpy(credential.key, voucher->fingerprint, KEY_SIZE);
    } else {
        memcpy(credential.key, voucher->certified_key, KEY_SIZE);
        memcpy(credential.certificate, voucher->fingerprint, KEY_SIZE);
    }
    return credential;
}

/* From here on the session is the SSH player's, at their own address, and counts against that. */
static enum refusal take_voucher(struct shard *shard, struct session *session,
                                 const struct voucher *voucher)
{
    if (memcmp(session->credential.key, shard->gateway_key, KEY_SIZE) != 0 &&
        !directory_trusts_gateway(shard, session->credential.key)) {
        return REFUSAL_NOT_A_GATEWAY;
    }

    struct address address = {0};
    memcpy(address.ip, voucher->ip, IP_SIZE);
    allowance_refund(&session->origin->handshakes, &rate_origin_handshakes);
    session_count_at(shard, session, &address, false);
    session->credential = vouched_credential(voucher);

    bool is_allowed =
        shard->settings.max_per_address == 0 ||
        allowance_spend(&session->origin->vouchers, &rate_origin_vouchers, shard->now_ms);
    return is_allowed ? REFUSAL_NONE : REFUSAL_TOO_MANY_HANDSHAKES;
}

static bool spend_registration(struct shard *shard, struct origin *origin)
{
    if (!allowance_spend(&origin->registrations, &rate_origin_registrations, shard->now_ms)) {
        return false;
    }
    if (!allowance_spend(&shard->registrations, &rate_shard_registrations, shard->now_ms)) {
        allowance_refund(&origin->registrations, &rate_origin_registrations);
        return false;
    }
    return true;
}

static void ask_store(struct shard *shard, struct session *session, const struct login *login,
                      const struct name *name)
{
    bool limited = shard->settings.max_per_address > 0 && login->purpose != LOGIN_PROBE;
    struct login_job *job = memory_new(1, sizeof *job);
    job->job = (struct job){.run = open_account,
                            .finish = finish_login,
                            .gives_up_ms = shard->now_ms + STORE_PATIENCE_MS};
    job->session_id = session->id;
    job->purpose = (enum login_purpose)login->purpose;
    job->spent_registration = limited && spend_registration(shard, session->origin);
    job->spent_guess =
        login->code[0] != '\0' &&
        allowance_spend(&session->origin->guesses, &rate_origin_guesses, shard->now_ms);
    job->request = (struct account_request){
        .name = *name,
        .credential = session->credential,
        .claim_names = shard->settings.claim_names,
        .may_register = !limited || job->spent_registration,
        .may_guess = job->spent_guess,
        .is_online = player_find(shard, name->folded) != NULL,
        .now_s = shard_wall_s(shard),
    };
    TEXT_COPY(job->request.code, login->code);

    session->stage = SESSION_LOGGING_IN;
    shard->logins_pending++;
    if (shard->cluster != NULL && login->purpose != LOGIN_PROBE) {
        memcpy(job->ticket, login->ticket, TICKET_SIZE);
        admission_ask(shard, session, name, job->ticket, false, take_verdict, job);
    } else {
        store_submit(shard->store, &job->job);
    }
}

static void begin_playing(struct shard *shard, struct session *session, const struct login *login,
                          const struct name *name)
{
    enum refusal refusal = check_capacity(shard, session, player_find(shard, name->folded));
    if (refusal != REFUSAL_NONE) {
        session_dismiss(shard, session, refusal);
    } else if (check_assets(shard, session, login)) {
        /* Its places in the counts are taken now, so that nobody is registered and then turned
         * away. */
        session_count_at(shard, session, &session->address, true);
        ask_store(shard, session, login, name);
    }
}

void login_begin(struct shard *shard, struct session *session, const struct login *login)
{
    struct name name;
    const struct sanction *ban;
    enum refusal refusal;
    TEXT_COPY(session->folded, name_parse(&name, login->name) ? name.folded : "");
    session->catalog = edition_for_name(shard, session->folded);
    session->revision = (enum protocol_revision)MIN(login->revision, REVISION_NEWEST);

    if (login->protocol_version < OLDEST_PROTOCOL_VERSION) {
        session_dismiss(shard, session, REFUSAL_VERSION_TOO_OLD);
    } else if (login->voucher.given &&
               (refusal = take_voucher(shard, session, &login->voucher)) != REFUSAL_NONE) {
        session_dismiss(shard, session, refusal);
    } else if ((ban = session_sanction(shard, session, SANCTION_BAN)) != NULL) {
        session_ban(shard, session, ban);
    } else if (login->purpose == LOGIN_QUERY) {
        session->stage = SESSION_QUERYING;
        struct welcome welcome = {.protocol_version = PROTOCOL_VERSION,
                                  .revision = session->revision};
        shard_describe(shard, &welcome.shard);
        list_assets(session, &welcome);
        session_tell(shard, session, MESSAGE_WELCOME, &welcome);
    } else if (check_name(shard, session, login, &name)) {
        if (login->purpose == LOGIN_PROBE) {
            ask_store(shard, session, login, &name);
        } else {
            begin_playing(shard, session, login, &name);
        }
    }
}

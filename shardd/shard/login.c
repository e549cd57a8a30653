#include "shardd/shard/login.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/sessions/session_send.h"
#include "shardd/shard/departure.h"
#include "shardd/shard/name_check.h"
#include "shardd/shard/private_gate.h"
#include "shardd/shard/welcome.h"

_Static_assert((int)MAX_LISTED_ASSETS == MAX_ASSETS && sizeof(struct asset_hash) == ASSET_HASH_SIZE,
               "a login can list a whole catalog");

static bool client_has(const struct login *login, const struct asset *asset)
{
    for (int i = 0; i < login->assets_count; i++) {
        if (memcmp(login->assets[i].bytes, asset->hash, ASSET_HASH_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_assets(struct session *session, const struct login *login)
{
    struct asset_set files = session_assets(session);
    struct goodbye goodbye = {.refusal = REFUSAL_ASSETS_DIFFER};
    for (int i = 0; i < files.count; i++) {
        if (client_has(login, &files.assets[i])) {
            continue;
        }
        if (goodbye.files_count < MAX_LISTED_FILES) {
            text_copy(goodbye.files[goodbye.files_count++].text, NAME_SIZE, files.assets[i].name);
        } else {
            goodbye.more_files++;
        }
    }

    if (goodbye.files_count > 0) {
        TEXT_COPY(goodbye.text, refusal_text(REFUSAL_ASSETS_DIFFER));
        session_dismiss_with(session, &goodbye);
    }
    return goodbye.files_count == 0;
}

static bool check_name(struct session *session, const struct login *login, struct name *name)
{
    if (name_parse(name, login->name)) {
        return true;
    }

    struct goodbye goodbye = {.refusal = REFUSAL_NAME_INVALID};
    TEXT_FORMAT(goodbye.text, "%s %s", refusal_text(REFUSAL_NAME_INVALID), name_rule);
    session_dismiss_with(session, &goodbye);
    return false;
}

/* A login that would replace a player doesn't count as one more. */
static enum refusal check_capacity(const struct shard *shard, const struct session *session,
                                   const struct player *online)
{
    const struct settings *settings = &shard->context.settings;
    if (!welcome_is_open_to(shard, online)) {
        return REFUSAL_SHUTTING_DOWN;
    }
    if (online == NULL && shard->players.count + shard->logins.pending >= settings->max_players) {
        return REFUSAL_SHARD_FULL;
    }

    bool takes_slot =
        online != NULL && online->session != NULL && online->session->origin == session->origin;
    int others = takes_slot ? session->origin->players - 1 : session->origin->players;
    bool crowded = settings->max_per_address > 0 && others >= settings->max_per_address;
    return crowded ? REFUSAL_ADDRESS_FULL : REFUSAL_NONE;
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
    if (memcmp(session->credential.key, shard->logins.gateway_key, KEY_SIZE) != 0 &&
        !cluster_trusts_gateway(shard->cluster, session->credential.key)) {
        return REFUSAL_NOT_A_GATEWAY;
    }

    struct address address = {0};
    memcpy(address.ip, voucher->ip, IP_SIZE);
    allowance_refund(&session->origin->handshakes, &rate_origin_handshakes);
    session_count_at(session, &address, false);
    session->credential = vouched_credential(voucher);

    bool is_allowed =
        shard->context.settings.max_per_address == 0 ||
        allowance_spend(&session->origin->vouchers, &rate_origin_vouchers, shard->context.now_ms);
    return is_allowed ? REFUSAL_NONE : REFUSAL_TOO_MANY_HANDSHAKES;
}

static void begin_playing(struct shard *shard, struct session *session, const struct login *login,
                          const struct name *name)
{
    enum refusal refusal =
        check_capacity(shard, session, players_find(&shard->players, name->folded));
    if (refusal != REFUSAL_NONE) {
        session_dismiss(session, refusal);
    } else if (check_assets(session, login)) {
        /* It is counted as a player from now, so that nobody is registered and then turned
         * away. */
        session_count_at(session, &session->address, true);
        name_check_begin(shard, session, login, name);
    }
}

static enum refusal check_client(struct shard *shard, struct session *session,
                                 const struct login *login)
{
    if (login->protocol_version < OLDEST_PROTOCOL_VERSION) {
        return REFUSAL_VERSION_TOO_OLD;
    }
    return login->voucher.given ? take_voucher(shard, session, &login->voucher) : REFUSAL_NONE;
}

static void take_purpose(struct shard *shard, struct session *session, const struct login *login)
{
    struct name name;
    const struct sanction *ban = players_find_sanction(&shard->players, session, SANCTION_BAN);
    session->catalog = asset_reload_catalog_for(&shard->rooms, session->folded);
    if (ban != NULL) {
        departure_turn_away_banned(session, ban);
    } else if (login->purpose == LOGIN_QUERY) {
        welcome_query(shard, session);
    } else if (check_name(session, login, &name)) {
        if (login->purpose == LOGIN_PROBE) {
            name_check_begin(shard, session, login, &name);
        } else {
            begin_playing(shard, session, login, &name);
        }
    }
}

static enum way_in way_in_of(const struct login *login)
{
    if (login->voucher.given) {
        return login->client_kind == CLIENT_KIND_WEB ? WAY_WEB : WAY_SSH;
    }

    switch (login->client_kind) {
    case CLIENT_KIND_TERMINAL:
        return WAY_TERMINAL;
    case CLIENT_KIND_WINDOW:
        return WAY_WINDOW;
    case CLIENT_KIND_PROGRAM:
        return WAY_PROGRAM;
    default:
        return WAY_NATIVE;
    }
}

void login_begin(struct shard *shard, struct session *session, const struct login *login)
{
    struct name name;
    TEXT_COPY(session->folded, name_parse(&name, login->name) ? name.folded : "");
    session->revision = (enum protocol_revision)MIN(login->revision, REVISION_NEWEST);
    session->way_in = way_in_of(login);

    enum refusal refusal = check_client(shard, session, login);
    if (refusal != REFUSAL_NONE) {
        session_dismiss(session, refusal);
    } else {
        private_gate_ask(shard, session, login, take_purpose);
    }
}

#include "gateway/ssh/auth.h"

#include <string.h>

#include "base/text.h"
#include "gateway/ssh/fingerprint.h"
#include "gateway/hosting/inquiry.h"
#include "gateway/ssh/session.h"

enum {
    MAX_ATTEMPTS = 64,
    MAX_KEYS_CHECKED = 16,
    BANNER_SIZE = 512
};

static bool take_name(struct session *session, const char *user)
{
    if (session->authenticated || session->key_checks == KEY_CHECKS_THROTTLED ||
        ++session->attempts > MAX_ATTEMPTS) {
        return false;
    }

    TEXT_COPY(session->ssh_login.config.name, user != NULL ? user : "");
    return true;
}

/* Clients show a banner while they log in, which is the only way to give a denial a reason. */
static void send_banner(struct session *session, const char *text)
{
    char line[BANNER_SIZE + sizeof "\r\n"];
    snprintf(line, sizeof line, "%s\r\n", text);
    ssh_string banner = ssh_string_from_char(line);
    ssh_send_issue_banner(session->ssh, banner);
    ssh_string_free(banner);
}

static void warn_once(struct session *session)
{
    if (session->warned) {
        return;
    }
    session->warned = true;

    char text[BANNER_SIZE];
    TEXT_FORMAT(text,
                "The name %s is claimed by another key than that one. Trying any others that you "
                "have.",
                session->ssh_login.config.name);
    send_banner(session, text);
}

static enum refusal probe_shard(const struct session *session, const struct voucher *voucher)
{
    struct client_config config = session->ssh_login.config;
    struct link link;
    struct error ignored;
    config.voucher = *voucher;
    inquiry_open(&link, &config, LOGIN_PROBE, &ignored);

    enum refusal refusal = link.client != NULL ? link.client->farewell : REFUSAL_NOT_ANSWERING;
    link_close(&link, FAREWELL_LEAVING);
    return refusal;
}

/* Returns whether to deny the key. Any other trouble with the name is better explained on the
 * game's own screen. */
static bool check_key(struct session *session, const struct voucher *voucher)
{
    if (session->key_checks == KEY_CHECKS_ON && session->keys_checked == MAX_KEYS_CHECKED) {
        session->key_checks = KEY_CHECKS_USED_UP;
        send_banner(session, "That is too many keys to try. Name the right one with: "
                             "-o IdentitiesOnly=yes -i FILE");
    }
    if (session->key_checks != KEY_CHECKS_ON) {
        return session->key_checks != KEY_CHECKS_SHARD_DOWN;
    }

    session->keys_checked++;
    enum refusal refusal = probe_shard(session, voucher);
    switch (refusal) {
    case REFUSAL_NAME_CLAIMED:
        warn_once(session);
        return true;
    case REFUSAL_TOO_MANY_HANDSHAKES:
        session->key_checks = KEY_CHECKS_THROTTLED;
        send_banner(session, refusal_text(refusal));
        return true;
    case REFUSAL_NOT_ANSWERING:
        session->key_checks = KEY_CHECKS_SHARD_DOWN;
        return false;
    default:
        return false;
    }
}

static bool is_refused(struct session *session, const struct voucher *voucher)
{
    struct key_verdict *verdict = &session->verdict;
    const char *name = session->ssh_login.config.name;
    if (strcmp(verdict->name, name) != 0 ||
        memcmp(verdict->fingerprint, voucher->fingerprint, sizeof verdict->fingerprint) != 0) {
        TEXT_COPY(verdict->name, name);
        memcpy(verdict->fingerprint, voucher->fingerprint, sizeof verdict->fingerprint);
        verdict->is_refused = check_key(session, voucher);
    }
    return verdict->is_refused;
}

/* Called first for an unsigned offer, and again with the signature. Only the second proves
 * anything. */
static int on_key(ssh_session ssh, const char *user, struct ssh_key_struct *key, char signature,
                  void *context)
{
    (void)ssh;
    struct session *session = context;
    struct voucher *proved = &session->ssh_login.config.voucher;
    struct voucher offered = *proved;
    bool is_signed = signature == SSH_PUBLICKEY_STATE_VALID;
    if (!take_name(session, user) || (!is_signed && signature != SSH_PUBLICKEY_STATE_NONE) ||
        !fingerprint_read(&offered, key)) {
        return SSH_AUTH_DENIED;
    }

    /* The first key always signs, even if the name then refuses it, so that the player has a proved
     * key to link with a code or to claim another name with. */
    if (!is_signed && !proved->has_key) {
        return SSH_AUTH_SUCCESS;
    }

    bool refused = is_refused(session, &offered);
    if (is_signed && (!refused || !proved->has_key)) {
        *proved = offered;
    }
    session->authenticated = is_signed && !refused;
    return refused ? SSH_AUTH_DENIED : SSH_AUTH_SUCCESS;
}

/* Gets whatever no other callback took. Returning 1 has libssh deny it, which is the answer to
 * passwords, forwarding of every kind, and subsystems such as sftp. */
static int on_message(ssh_session ssh, ssh_message message, void *context)
{
    (void)ssh;
    struct session *session = context;
    if (ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE ||
        ssh_message_auth_kbdint_is_response(message) ||
        !take_name(session, ssh_message_auth_user(message))) {
        return 1;
    }

    session->authenticated = true;
    ssh_message_auth_reply_success(message, 0);
    return 0;
}

void auth_install(struct session *session)
{
    session->callbacks.auth_pubkey_function = on_key;
    ssh_set_auth_methods(session->ssh, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    ssh_set_message_callback(session->ssh, on_message, session);
}

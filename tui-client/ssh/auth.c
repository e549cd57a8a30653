/* Who the peer is. A key that the name accepts makes them its holder, and otherwise they are let in
 * without a prompt, as a guest; the shard then decides what a guest may be called.
 *
 * The "none" method is denied, because clients try it first and key holders would become guests. */
#include <string.h>

#include "base/text.h"
#include "tui-client/ssh/fingerprint.h"
#include "tui-client/ssh/visit.h"

enum {
    MAX_ATTEMPTS = 64,
    MAX_KEYS_CHECKED = 16,
    BANNER_SIZE = 512
};

static bool take_name(struct visit *visit, const char *user)
{
    if (visit->authenticated || visit->key_checks == KEY_CHECKS_THROTTLED ||
        ++visit->attempts > MAX_ATTEMPTS) {
        return false;
    }

    TEXT_COPY(visit->ticket.config.name, user != NULL ? user : "");
    return true;
}

/* Clients show a banner while they log in, which is the only way to give a denial a reason. */
static void send_banner(struct visit *visit, const char *text)
{
    char line[BANNER_SIZE + sizeof "\r\n"];
    snprintf(line, sizeof line, "%s\r\n", text);
    ssh_string banner = ssh_string_from_char(line);
    ssh_send_issue_banner(visit->session, banner);
    ssh_string_free(banner);
}

static void warn_once(struct visit *visit)
{
    if (visit->warned) {
        return;
    }
    visit->warned = true;

    char text[BANNER_SIZE];
    TEXT_FORMAT(text,
                "The name %s is claimed by another key than that one. Trying any others that you "
                "have.",
                visit->ticket.config.name);
    send_banner(visit, text);
}

static enum refusal probe_shard(const struct visit *visit, const struct voucher *voucher)
{
    struct client_config config = visit->ticket.config;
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
static bool check_key(struct visit *visit, const struct voucher *voucher)
{
    if (visit->key_checks == KEY_CHECKS_ON && visit->keys_checked == MAX_KEYS_CHECKED) {
        visit->key_checks = KEY_CHECKS_USED_UP;
        send_banner(visit, "That is too many keys to try. Name the right one with: "
                           "-o IdentitiesOnly=yes -i FILE");
    }
    if (visit->key_checks != KEY_CHECKS_ON) {
        return visit->key_checks != KEY_CHECKS_SHARD_DOWN;
    }

    visit->keys_checked++;
    enum refusal refusal = probe_shard(visit, voucher);
    switch (refusal) {
    case REFUSAL_NAME_CLAIMED:
        warn_once(visit);
        return true;
    case REFUSAL_TOO_MANY_HANDSHAKES:
        visit->key_checks = KEY_CHECKS_THROTTLED;
        send_banner(visit, refusal_text(refusal));
        return true;
    case REFUSAL_NOT_ANSWERING:
        visit->key_checks = KEY_CHECKS_SHARD_DOWN;
        return false;
    default:
        return false;
    }
}

static bool is_refused(struct visit *visit, const struct voucher *voucher)
{
    struct key_verdict *verdict = &visit->verdict;
    const char *name = visit->ticket.config.name;
    if (strcmp(verdict->name, name) != 0 ||
        memcmp(verdict->fingerprint, voucher->fingerprint, sizeof verdict->fingerprint) != 0) {
        TEXT_COPY(verdict->name, name);
        memcpy(verdict->fingerprint, voucher->fingerprint, sizeof verdict->fingerprint);
        verdict->is_refused = check_key(visit, voucher);
    }
    return verdict->is_refused;
}

/* Called first for an unsigned offer, and again with the signature. Only the second proves
 * anything. */
static int on_key(ssh_session session, const char *user, struct ssh_key_struct *key, char signature,
                  void *context)
{
    (void)session;
    struct visit *visit = context;
    struct voucher *proved = &visit->ticket.config.voucher;
    struct voucher offered = *proved;
    bool is_signed = signature == SSH_PUBLICKEY_STATE_VALID;
    if (!take_name(visit, user) || (!is_signed && signature != SSH_PUBLICKEY_STATE_NONE) ||
        !fingerprint_read(&offered, key)) {
        return SSH_AUTH_DENIED;
    }

    /* The first key always signs, even if the name then refuses it, so that the player has a proved
     * key to link with a code or to claim another name with. */
    if (!is_signed && !proved->has_key) {
        return SSH_AUTH_SUCCESS;
    }

    bool refused = is_refused(visit, &offered);
    if (is_signed && (!refused || !proved->has_key)) {
        *proved = offered;
    }
    visit->authenticated = is_signed && !refused;
    return refused ? SSH_AUTH_DENIED : SSH_AUTH_SUCCESS;
}

/* Gets whatever no other callback took. Returning 1 has libssh deny it, which is the answer to
 * passwords, forwarding of every kind, and subsystems such as sftp. */
static int on_message(ssh_session session, ssh_message message, void *context)
{
    (void)session;
    struct visit *visit = context;
    if (ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE ||
        ssh_message_auth_kbdint_is_response(message) ||
        !take_name(visit, ssh_message_auth_user(message))) {
        return 1;
    }

    visit->authenticated = true;
    ssh_message_auth_reply_success(message, 0);
    return 0;
}

void auth_install(struct visit *visit)
{
    visit->callbacks.auth_pubkey_function = on_key;
    ssh_set_auth_methods(visit->session, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    ssh_set_message_callback(visit->session, on_message, visit);
}

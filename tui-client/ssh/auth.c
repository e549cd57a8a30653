/* Who the peer is. A key that the name accepts makes them its holder, and otherwise they are let in
 * without a prompt, as a guest; the shard then decides what a guest may be called.
 *
 * The "none" method is denied, because clients try it first and key holders would become guests. */
#include <string.h>

#include "base/text.h"
#include "tui-client/ssh/visit.h"

enum {
    MAX_ATTEMPTS = 64
};

static bool take_name(struct visit *visit, const char *user)
{
    if (visit->authenticated || ++visit->attempts > MAX_ATTEMPTS) {
        return false;
    }

    TEXT_COPY(visit->ticket.config.name, user != NULL ? user : "");
    return true;
}

static bool read_fingerprint(ssh_key key, struct voucher *voucher)
{
    unsigned char *hash;
    size_t size;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK) {
        return false;
    }

    voucher->has_key = size == sizeof voucher->fingerprint;
    memcpy(voucher->fingerprint, hash, MIN(size, sizeof voucher->fingerprint));
    ssh_clean_pubkey_hash(&hash);
    return voucher->has_key;
}

/* Any other trouble with the name is better explained on the game's own screen. */
static bool is_anothers_name(struct visit *visit, const struct voucher *voucher)
{
    if (visit->shard_is_down) {
        return false;
    }

    struct client_config config = visit->ticket.config;
    struct link link;
    struct error ignored;
    config.voucher = *voucher;
    inquiry_open(&link, &config, LOGIN_PROBE, &ignored);

    enum refusal refusal = link.client != NULL ? link.client->farewell : REFUSAL_NOT_ANSWERING;
    visit->shard_is_down = refusal == REFUSAL_NOT_ANSWERING;
    link_close(&link, FAREWELL_LEAVING);
    return refusal == REFUSAL_NAME_CLAIMED;
}

static void warn_once(struct visit *visit)
{
    if (visit->warned) {
        return;
    }
    visit->warned = true;

    char text[sizeof visit->ticket.config.name + 128];
    snprintf(
        text, sizeof text,
        "The name %s is claimed by another key than that one. Trying any others that you have.\r\n",
        visit->ticket.config.name);
    ssh_string banner = ssh_string_from_char(text);
    ssh_send_issue_banner(visit->session, banner);
    ssh_string_free(banner);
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
        !read_fingerprint(key, &offered)) {
        return SSH_AUTH_DENIED;
    }

    /* The first key always signs, even if the name then refuses it, so that the player has a proved
     * key to link with a code or to claim another name with. */
    if (!is_signed && !proved->has_key) {
        return SSH_AUTH_SUCCESS;
    }

    bool refused = is_anothers_name(visit, &offered);
    if (is_signed && (!refused || !proved->has_key)) {
        *proved = offered;
    }
    if (refused) {
        warn_once(visit);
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

#include "gateway/ssh/auth.h"

#include <string.h>

#include "base/text.h"
#include "gateway/ssh/fingerprint.h"

enum {
    MAX_ATTEMPTS = 64,
    MAX_REQUESTS = 2 * MAX_ATTEMPTS,
    MAX_KEYS_CHECKED = 16,
    BANNER_SIZE = 512
};

enum answer {
    ANSWER_DENY,
    ANSWER_ASK_FOR_SIGNATURE,
    ANSWER_ADMIT,
    ANSWER_LATER,
};

/* Clients show a banner while they log in, which is the only way to give a denial a reason. */
static void send_banner(struct auth *auth, const char *text)
{
    char line[BANNER_SIZE + sizeof "\r\n"];
    snprintf(line, sizeof line, "%s\r\n", text);
    ssh_string banner = ssh_string_from_char(line);
    ssh_send_issue_banner(auth->ssh, banner);
    ssh_string_free(banner);
}

static void warn_once(struct auth *auth)
{
    if (auth->has_warned) {
        return;
    }
    auth->has_warned = true;

    char text[BANNER_SIZE];
    TEXT_FORMAT(text,
                "The name %s is claimed by another key than that one. Trying any others that you "
                "have.",
                auth->login->name);
    send_banner(auth, text);
}

/* Returns whether to deny the key. Any other trouble with the name is better explained on the
 * game's own screen. */
static bool take_shards_word(struct auth *auth, enum refusal refusal)
{
    switch (refusal) {
    case REFUSAL_NAME_CLAIMED:
        warn_once(auth);
        return true;
    case REFUSAL_INVITE_ONLY:
        /* A member's key may yet follow. If none does, they come in as a guest would, but with the
         * first key proved, and are then asked for their invitation. */
        return true;
    case REFUSAL_TOO_MANY_HANDSHAKES:
        auth->key_checks = KEY_CHECKS_THROTTLED;
        send_banner(auth, refusal_text(refusal));
        return true;
    case REFUSAL_NOT_ANSWERING:
        auth->key_checks = KEY_CHECKS_SHARD_DOWN;
        return false;
    default:
        return false;
    }
}

/* Returns whether `verdict` is ready. If not, the shard is being asked. */
static bool judge_key(struct auth *auth, const struct voucher *offered)
{
    struct key_verdict *verdict = &auth->verdict;
    if (strcmp(verdict->name, auth->login->name) == 0 &&
        memcmp(verdict->fingerprint, offered->fingerprint, sizeof verdict->fingerprint) == 0) {
        return true;
    }
    TEXT_COPY(verdict->name, auth->login->name);
    memcpy(verdict->fingerprint, offered->fingerprint, sizeof verdict->fingerprint);

    if (auth->key_checks == KEY_CHECKS_ON && auth->keys_checked == MAX_KEYS_CHECKED) {
        auth->key_checks = KEY_CHECKS_USED_UP;
        send_banner(auth, "That is too many keys to try. Name the right one with: "
                          "-o IdentitiesOnly=yes -i FILE");
    }
    if (auth->key_checks != KEY_CHECKS_ON) {
        verdict->is_refused = auth->key_checks != KEY_CHECKS_SHARD_DOWN;
        return true;
    }

    struct client_config asking = *auth->login;
    asking.voucher = *offered;
    auth->keys_checked++;
    inquiry_open(&auth->probe, auth->hosting, &asking, LOGIN_PROBE, auth->task);
    return false;
}

/* A key comes first as an unsigned offer, and again with its signature. Only the second proves
 * anything. libssh deprecates reading it from a message in favour of a callback, but that would
 * have to answer before the shard has. */
static enum answer consider_key(struct auth *auth, ssh_message request)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    enum ssh_publickey_state_e signature = ssh_message_auth_publickey_state(request);
    ssh_key key = ssh_message_auth_pubkey(request);
#pragma GCC diagnostic pop

    struct voucher *proved = &auth->login->voucher;
    struct voucher offered = *proved;
    bool is_signed = signature == SSH_PUBLICKEY_STATE_VALID;
    if ((!is_signed && signature != SSH_PUBLICKEY_STATE_NONE) || !fingerprint_read(&offered, key)) {
        return ANSWER_DENY;
    }

    /* The first key always signs, even if the name then refuses it, so that the player has a proved
     * key to link with a code or to claim another name with. */
    if (!is_signed && !proved->has_key) {
        return ANSWER_ASK_FOR_SIGNATURE;
    }
    if (!judge_key(auth, &offered)) {
        return ANSWER_LATER;
    }

    if (is_signed && (!auth->verdict.is_refused || !proved->has_key)) {
        *proved = offered;
    }
    if (auth->verdict.is_refused) {
        return ANSWER_DENY;
    }
    return is_signed ? ANSWER_ADMIT : ANSWER_ASK_FOR_SIGNATURE;
}

static enum answer consider(struct auth *auth, ssh_message request)
{
    int method = ssh_message_type(request) == SSH_REQUEST_AUTH ? ssh_message_subtype(request) : 0;
    bool is_guest =
        method == SSH_AUTH_METHOD_INTERACTIVE && !ssh_message_auth_kbdint_is_response(request);
    if ((!is_guest && method != SSH_AUTH_METHOD_PUBLICKEY) ||
        auth->key_checks == KEY_CHECKS_THROTTLED || ++auth->attempts > MAX_ATTEMPTS) {
        return ANSWER_DENY;
    }

    const char *user = ssh_message_auth_user(request);
    TEXT_COPY(auth->login->name, user != NULL ? user : "");
    return is_guest ? ANSWER_ADMIT : consider_key(auth, request);
}

/* Unless it admits or waits, the held request is answered and gone afterwards. */
static enum auth_progress give(struct auth *auth, enum answer answer)
{
    if (answer == ANSWER_ADMIT) {
        return AUTH_SUCCEEDED;
    }
    if (answer == ANSWER_LATER) {
        return AUTH_ASKING_SHARD;
    }

    /* The default accepts a request for the login service, and denies anything else. */
    if (answer == ANSWER_ASK_FOR_SIGNATURE) {
        ssh_message_auth_reply_pk_ok_simple(auth->held);
    } else {
        ssh_message_reply_default(auth->held);
    }
    ssh_message_free(auth->held);
    auth->held = NULL;
    return AUTH_READING;
}

enum auth_progress auth_advance(struct auth *auth)
{
    enum auth_progress progress = AUTH_READING;
    if (inquiry_is_waiting(&auth->probe)) {
        return AUTH_ASKING_SHARD;
    }
    if (auth->held != NULL) {
        auth->verdict.is_refused = take_shards_word(auth, auth->probe.client->farewell);
        inquiry_close(&auth->probe);
        progress = give(auth, consider_key(auth, auth->held));
    }

    while (progress == AUTH_READING && (auth->held = ssh_message_get(auth->ssh)) != NULL) {
        progress = ++auth->requests > MAX_REQUESTS ? AUTH_ABANDONED
                                                   : give(auth, consider(auth, auth->held));
    }
    return progress;
}

void auth_announce_success(struct auth *auth)
{
    ssh_message_auth_reply_success(auth->held, 0);
    auth_destroy(auth);
}

void auth_destroy(struct auth *auth)
{
    inquiry_close(&auth->probe);
    ssh_message_free(auth->held);
    auth->held = NULL;
}

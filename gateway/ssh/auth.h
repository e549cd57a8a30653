/* Who an SSH peer is. Anyone may be a guest, and a key gets in unless the shard says that the name
 * belongs to another. While the shard is asked, the peer's request is held. */
#pragma once

#include <libssh/server.h>

#include "gateway/hosting/inquiry.h"

/* Whether the shard is asked about the keys that the peer offers. */
enum key_checks {
    KEY_CHECKS_ON,
    KEY_CHECKS_SHARD_DOWN, /* any key gets in, and the game's screen explains */
    KEY_CHECKS_USED_UP,    /* no further key gets in */
    KEY_CHECKS_THROTTLED,  /* nobody gets in, since the address has tried too often */
};

/* The shard's last answer, which the signature that follows an offer needn't ask for again. */
struct key_verdict {
    char name[2 * NAME_SIZE];
    uint8_t fingerprint[SIZE_OF_MEMBER(struct voucher, fingerprint)];
    bool is_refused;
};

enum auth_progress {
    AUTH_READING,
    AUTH_ASKING_SHARD, /* nothing more should be read meanwhile */
    AUTH_SUCCEEDED,
    AUTH_ABANDONED, /* the peer has sent far too much */
};

struct auth {
    ssh_session ssh;
    struct hosting *hosting;
    struct task *task;           /* is woken when the shard has answered */
    struct client_config *login; /* gets the name, and the key that was proved */

    int requests;
    int attempts;
    bool has_warned;
    enum key_checks key_checks;
    int keys_checked;
    struct key_verdict verdict;

    ssh_message held;
    struct inquiry probe;
};

/* Answers what the peer has sent. Once it has succeeded, the caller sets libssh's callbacks and
 * then calls auth_announce_success(). */
enum auth_progress auth_advance(struct auth *auth);
void auth_announce_success(struct auth *auth);
void auth_destroy(struct auth *auth);

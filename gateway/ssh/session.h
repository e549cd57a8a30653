/* One SSH connection, shared by the files that serve it. */
#pragma once

#include <libssh/callbacks.h>
#include <stdio.h>
#include <sys/ioctl.h>

#include "base/buffer.h"
#include "client/native/ssh_login.h"
#include "client/net/link.h"
#include "gateway/worker/gateway.h"

enum {
    COMMAND_SIZE = 512,
    TERM_SIZE = 48
};

/* All that is taken from the client's environment, each reduced to a choice of ours. */
struct terminal_request {
    bool has_pty;
    char type[TERM_SIZE];
    struct winsize size;
    int locale_rank; /* of the variable that decided `utf8`; 0 if none was sent */
    bool utf8;
    bool no_colour;
};

/* Whether the shard is asked about the keys that the peer offers. */
enum key_checks {
    KEY_CHECKS_ON,
    KEY_CHECKS_SHARD_DOWN, /* any key gets in, and the game's screen explains */
    KEY_CHECKS_USED_UP,    /* no further key gets in */
    KEY_CHECKS_THROTTLED,  /* nobody gets in, since the address has tried too often */
};

/* The shard's last answer, which the signature that follows an offer needn't ask for again. */
struct key_verdict {
    char name[NAME_SIZE];
    uint8_t fingerprint[SIZE_OF_MEMBER(struct voucher, fingerprint)];
    bool is_refused;
};

struct session {
    const struct gateway *gateway;
    ssh_session ssh;
    ssh_event event;
    struct ssh_server_callbacks_struct callbacks;
    struct ssh_counter_struct traffic;
    char peer[ADDRESS_TEXT_SIZE];

    /* Filled in as the peer proves who they are. */
    struct ssh_login ssh_login;
    bool authenticated;
    int attempts;
    bool warned;
    enum key_checks key_checks;
    int keys_checked;
    struct key_verdict verdict;

    ssh_channel channel;
    struct ssh_channel_callbacks_struct channel_callbacks;
    struct terminal_request terminal;
    bool asked; /* for a shell or a command */
    char command[COMMAND_SIZE];

    int pty; /* -1 until the game runs */
    pid_t game;
    struct buffer typed;  /* waits for the pty */
    struct buffer output; /* waits for the peer */
};

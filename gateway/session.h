/* One SSH connection, shared by the files that serve it. */
#pragma once

#include <libssh/callbacks.h>
#include <stdio.h>
#include <sys/ioctl.h>

#include "base/buffer.h"
#include "client/link.h"
#include "client/ui/ticket.h"
#include "gateway/gateway.h"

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
    struct ticket ticket;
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

/* auth.c */
void auth_install(struct session *session);

/* inquiry.c: a short connection to the shard, which blocks. Close the link whatever the outcome. */
bool inquiry_open(struct link *link, const struct client_config *config, enum login_purpose purpose,
                  struct error *error);
bool inquiry_ask(struct link *link, enum message_type type, const void *body, struct error *error);

/* Why there is no answer. */
void inquiry_explain(const struct client *client, struct error *error);

/* command.c: runs what the peer asked for. Returns an exit status, or COMMAND_PLAYS with the
 * ticket's errand set. */
enum {
    COMMAND_PLAYS = -1
};
int command_run(struct session *session, FILE *out, FILE *err);

/* game.c: the client on its pty. */
void game_note_terminal(struct terminal_request *terminal, const char *type);
void game_note_size(struct session *session, int columns, int rows);
void game_note_variable(struct terminal_request *terminal, const char *name, const char *value);
bool game_start(struct session *session, struct error *error);

/* Hangs up on it if it still runs, and returns its exit status. */
int game_finish(struct session *session);

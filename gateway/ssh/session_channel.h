/* The one channel that a peer may open: what they ask for on it, and the bytes each way. Forwarding
 * of every kind is denied, and so are subsystems such as sftp. */
#pragma once

#include <libssh/callbacks.h>

#include "gateway/hosting/hosted_game.h"
#include "gateway/ssh/transport.h"

enum {
    COMMAND_SIZE = 512
};

struct session_channel {
    struct transport *transport;
    ssh_channel channel; /* NULL until the peer opens it */
    struct ssh_server_callbacks_struct server_callbacks;
    struct ssh_channel_callbacks_struct callbacks;

    /* All that is taken from the client's environment, each reduced to a choice of ours. */
    bool has_pty;
    struct terminal_profile terminal;
    int locale_rank; /* of the variable that decided the encoding; 0 if none was sent */

    bool has_asked; /* for a shell or a command */
    char command[COMMAND_SIZE];

    struct hosted_game *game; /* gets keys and sizes, once it is set */
    struct buffer typed_ahead;
    struct buffer output; /* that the peer had no room for */
    struct buffer error_output;
    bool has_passed_trial;
};

/* Once the peer has logged in. */
void session_channel_listen(struct session_channel *session, struct transport *transport);
void session_channel_destroy(struct session_channel *session);

/* Passes on what was typed ahead too. */
void session_channel_attach(struct session_channel *session, struct hosted_game *game);

void session_channel_write(struct session_channel *session, const uint8_t *bytes, size_t size);

/* Adds text to the output, with the line ends that a terminal needs. */
void session_channel_print(struct session_channel *session, const char *text, bool as_error);

/* Sends as much as the peer can take. */
void session_channel_flush(struct session_channel *session);
bool session_channel_is_drained(const struct session_channel *session);
bool session_channel_is_closed(const struct session_channel *session);
void session_channel_close(struct session_channel *session, int exit_status);

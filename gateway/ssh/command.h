/* What can follow `ssh name@host`. The words are only ever compared and sent to the shard as text.
 */
#pragma once

#include <stdio.h>

#include "client/session/intent.h"
#include "gateway/hosting/query.h"
#include "room/settings/playlist.h"

enum ssh_command_action {
    SSH_COMMAND_PLAY,
    SSH_COMMAND_QUERY,
    SSH_COMMAND_PRINTED, /* help, or a complaint */
};

struct ssh_command {
    enum ssh_command_action action;
    enum intent intent;
    enum playlist playlist; /* for INTENT_QUICK */
    enum query_kind query;
    const char *argument; /* everything after the command's name */
    bool as_json;
    int exit_status; /* once it has printed */
};

/* What reading a command needs to know of its connection. */
struct ssh_command_setting {
    bool can_play; /* there is a terminal that will do */
    int port;      /* as the player typed it, as far as that is known */
    FILE *out;
    FILE *err;
};

/* The line is changed, and the argument points into it. */
struct ssh_command ssh_command_read(char *line, const struct ssh_command_setting *setting);

/* Answers commands on the admin socket, on the main loop. */
#pragma once

#include <event2/event.h>

#include "shardd/shard/shard.h"

struct admin_server;

/* `after_command` is made active after each command, so that the shard acts on it at once. */
struct admin_server *admin_server_open(struct event_base *loop, struct shard *shard,
                                       const char *data_folder, int fd, struct event *after_command,
                                       struct error *error);
bool admin_server_is_answering(const struct admin_server *server);
void admin_server_close(struct admin_server *server);

/* The socket that it listens on. A new binary gives it to admin_server_open(), in place of -1. */
int admin_server_fd(const struct admin_server *server);

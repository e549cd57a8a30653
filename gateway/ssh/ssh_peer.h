/* One connection: the login, the one channel that it may open, and the relay to and from the pty.
 */
#pragma once

#include "gateway/worker/gateway.h"

/* Runs in the connection's own process. Once the peer has logged in, it
 * writes a byte to `listener_fd` and reads back whether there is room. */
void session_run(const struct gateway *gateway, int socket, const struct address *peer,
                 int listener_fd);

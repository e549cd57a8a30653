/* Turns a request into a WebSocket, if one of this site's own pages made it. On the server's
 * thread. */
#pragma once

#include "web/http/exchange.h"

/* Sets the reply's `upgrade`, or refuses and returns false. */
bool handshake_answer(const struct http_request *request, struct http_reply *reply,
                      MHD_UpgradeHandler take_socket, void *context);

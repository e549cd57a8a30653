/* admin.sock, from both ends. A request is one line with a JSON array of words, and its answer one
 * line with {"value": ...} or {"error": "...", "wrong_usage": false}. The socket's file permissions
 * are its only guard.
 */
#pragma once

#include "base/error.h"

#define ADMIN_SOCKET_NAME "admin.sock"

enum admin_socket_role {
    ADMIN_SOCKET_LISTEN,
    ADMIN_SOCKET_CONNECT
};

/* Returns a descriptor, or -1 with errno set. Listening replaces a socket that was left behind. */
int admin_socket_open(const char *data_folder, enum admin_socket_role role);

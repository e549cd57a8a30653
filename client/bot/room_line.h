/* The `room` line: the lobby, with its settings, members and spawn points. */
#pragma once

#include <jansson.h>

#include "client/session/state.h"

json_t *room_line(const struct client *client);

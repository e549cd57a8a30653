/* The room that a practising player starts in. */
#pragma once

#include "client/session/state.h"

void practice_room_open(struct client *client, enum theatre theatre);

/* Turns a session into a player: the checks of version, name, assets and room on the shard. */
#pragma once

#include "shardd/sessions/session.h"

void login_begin(struct shard *shard, struct session *session, const struct login *login);

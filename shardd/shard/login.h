/* The start of a login: all that can be checked without the store. */
#pragma once

#include "shardd/shard/shard.h"

void login_begin(struct shard *shard, struct session *session, const struct login *login);

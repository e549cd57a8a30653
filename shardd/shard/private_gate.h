/* The first step of a login with `access = invite`. A stranger hears that the shard is private and
 * nothing else: not its assets, whether it is full, or which names it has. */
#pragma once

#include "shardd/shard/shard.h"

typedef void login_step(struct shard *shard, struct session *session, const struct login *login);

/* Takes the next step, at once on an open shard and otherwise when the store knows them. */
void private_gate_ask(struct shard *shard, struct session *session, const struct login *login,
                      login_step *next);

/* The middle of a login: asks the cluster and the store whether the session may have its name, and
 * then welcomes it or turns it away. */
#pragma once

#include "shardd/shard/shard.h"

void name_check_begin(struct shard *shard, struct session *session, const struct login *login,
                      const struct name *name);

/* Has those who are waiting for the cluster dial again, since that wait can't be handed to a new
 * binary. */
void name_check_cancel_waits(struct shard *shard);

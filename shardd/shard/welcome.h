/* The last step of a login: the session gets a player, or may only query, and is told so. */
#pragma once

#include "shardd/shard/shard.h"

/* Takes the place of any session that the name's player has. `has_just_moved` is for one whom
 * another shard has sent here for a room. */
void welcome_player(struct shard *shard, struct session *session, const struct name *name,
                    const struct account *account, bool has_just_moved);

void welcome_query(struct shard *shard, struct session *session);

/* Whether the shard's stage lets this name in. `online` is its player, or NULL. */
bool welcome_is_open_to(const struct shard *shard, const struct player *online);

/* The last step of a login: the session gets a player, or may only query, and is told so. */
#pragma once

#include "shardd/shard/shard.h"

/* What the store and the cluster have said of a login. */
struct admission {
    const struct name *name;
    const struct account *account;
    struct social_circle *circle; /* swapped for the one that the player had */
    bool has_ticket;              /* another shard has sent them */
    bool asks_again;              /* for a room here */
};

/* Takes the place of any session that the name's player has. */
void welcome_player(struct shard *shard, struct session *session,
                    const struct admission *admission);

void welcome_query(struct shard *shard, struct session *session);

/* Whether the shard's stage lets this name in. `online` is its player, or NULL. */
bool welcome_is_open_to(const struct shard *shard, const struct player *online);

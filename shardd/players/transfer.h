/* Sends players to other shards of the cluster. One who is sent leaves at the next sweep. */
#pragma once

#include "shardd/players/player.h"

/* To the shard with that room, where their client asks again. */
enum refusal transfer_to_room(struct players *players, struct player *player, const char *name);

/* The same for a shard that is known to take them. Two shards may have rooms of the same name. */
void transfer_to_ask_again(struct players *players, struct player *player,
                           const struct remote_shard *other);

/* Each returns whether it sent them: to a quick room that appeals more than the best here, or to a
 * shard with less load if there is none; and to the shard with the least load. */
bool transfer_to_quick_play(struct players *players, struct player *player, enum playlist playlist,
                            int own_appeal);
bool transfer_to_any(struct players *players, struct player *player);

/* Whether another shard takes players, and isn't overloaded. */
bool transfer_finds_room(const struct players *players);

/* Returns whether it sent them to such a shard, where their client asks again. */
bool transfer_to_open_room(struct players *players, struct player *player,
                           const struct room_settings *settings);

/* To that shard's screen. */
enum refusal transfer_to_shard(struct players *players, struct player *player,
                               const char *shard_id);

/* For a login whose name is online there. */
bool transfer_login(const struct players *players, struct session *session, const char *shard_id);

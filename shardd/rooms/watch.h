/* Spectators. One belongs to a room without being a member of it, and is shown each match there
 * until they leave. */
#pragma once

#include "shardd/rooms/room.h"

enum {
    MAX_SPECTATORS = 100
};

/* Whether a newcomer could watch its present match, given any password. */
enum refusal watch_admits(const struct room *room);

enum refusal watch_request(struct shard *shard, struct player *player,
                           const struct message *message);
void watch_begin(struct player *player, struct room *room);

/* They are in no place afterwards. Does nothing to one who isn't watching. */
void watch_end(struct shard *shard, struct player *player);

/* Returns them to the shard screen with a reason. */
void watch_send_out(struct shard *shard, struct player *player, enum refusal reason);
void watch_send_all_out(struct shard *shard, struct room *room, enum refusal reason);

/* After a match has begun or ended in the room. */
void watch_follow_match(struct shard *shard, struct room *room);

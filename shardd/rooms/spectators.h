/* A spectator belongs to a room without being a member of it, and is shown each match there until
 * they leave. */
#pragma once

#include "shardd/rooms/room.h"

enum {
    MAX_SPECTATORS = 100
};

/* Whether a newcomer could watch its present match, given any password. */
enum refusal spectators_check(const struct room *room);

/* The same for one who asks for it by name, who may also wait for a standing room's next. */
enum refusal spectators_check_waiting(const struct room *room);

/* This leaves their connection where it is. */
void spectators_add(struct rooms *rooms, struct room *room, struct player *player);

/* They have no location afterwards. Does nothing to one who isn't watching. */
void spectators_remove(struct rooms *rooms, struct player *player);

/* Returns them to the shard screen with a reason. */
void spectators_send_out(struct rooms *rooms, struct player *player, enum refusal reason);
void spectators_send_all_out(struct rooms *rooms, struct room *room, enum refusal reason);

/* After a match has begun or ended in the room. */
void spectators_follow_match(struct rooms *rooms, struct room *room);

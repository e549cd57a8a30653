/* The requests that take a player from the shard screen into a room, here or on another shard. */
#pragma once

#include "shardd/rooms/room.h"

enum refusal entrance_create(struct rooms *rooms, struct player *player,
                             const struct create_room *request);
enum refusal entrance_join(struct rooms *rooms, struct player *player,
                           const struct join_room *request);

/* With no name, the busiest match. */
enum refusal entrance_watch(struct rooms *rooms, struct player *player,
                            const struct watch *request);

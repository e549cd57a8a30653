/* The ways into a room, here or on another shard. */
#pragma once

#include "shardd/rooms/room.h"

enum refusal entrance_create(struct rooms *rooms, struct player *player,
                             const struct create_room *request);
enum refusal entrance_join(struct rooms *rooms, struct player *player,
                           const struct join_room *request);

/* With no name, the busiest match. */
enum refusal entrance_watch(struct rooms *rooms, struct player *player,
                            const struct watch *request);

/* From wherever they are, and with no password: into the room if it has a place and they want one,
 * or else among its spectators. They stay where they were if it refuses. */
enum refusal entrance_visit(struct rooms *rooms, struct player *player, struct room *room,
                            bool only_watches);

/* Whether others would lose their room if this player left it. */
bool entrance_is_needed_there(const struct player *player);

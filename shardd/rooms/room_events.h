/* A room's part in the stored events. */
#pragma once

#include "shardd/rooms/room.h"

/* Adds what is played there to the details, which it takes over. */
void room_events_add(struct rooms *rooms, const struct room *room, struct shard_event event,
                     json_t *details);

/* For a room that has a match. */
void room_events_add_start(struct rooms *rooms, const struct room *room);
void room_events_add_end(struct rooms *rooms, const struct room *room);

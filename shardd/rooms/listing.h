/* Rooms as the shard screen and the other shards list them. */
#pragma once

#include "shardd/rooms/room.h"

void listing_describe(const struct rooms *rooms, const struct room *room,
                      struct room_listing *listing);

/* Another shard's, with its countdown as of now. */
struct room_listing listing_of_shared(const struct rooms *rooms, const struct shared_room *room);

/* Whether it is listed among the rooms to join. */
bool listing_is_open(const struct room *room);

/* Appends at most MAX_SHARED_ROOMS, with those that can be joined first. */
void listing_share(const struct rooms *rooms, struct shared_rooms *shared);

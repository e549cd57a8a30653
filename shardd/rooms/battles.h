/* The war's rooms: finding a player one, and leading each from region to region. */
#pragma once

#include "shardd/rooms/room.h"

/* The region may be NO_REGION, and the side NO_SIDE. */
enum refusal battles_enter(struct rooms *rooms, struct player *player, int region, int side);

/* Between matches: chooses what the room fights for next, or closes it if its season is over. It
 * does nothing to another kind of room. */
void battles_follow_front(struct rooms *rooms, struct room *room);

/* Does that for each, whenever the war has changed. */
void battles_advance(struct rooms *rooms);

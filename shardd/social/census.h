/* The shard's counts and all its rooms, for those who only query. */
#pragma once

#include "shardd/rooms/room.h"

void census_take(const struct rooms *rooms, int first_room, struct census *census);

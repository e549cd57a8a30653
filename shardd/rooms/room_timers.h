/* What happens in rooms with time: starts, lapsed requests, updates, and the end of closed ones. */
#pragma once

#include "shardd/rooms/room.h"

/* Returns when it next needs to. `has_capacity` is as for room_match_start(). */
int64_t room_timers_advance(struct rooms *rooms, bool has_capacity);

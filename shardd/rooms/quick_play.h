/* Finds a player the best room of a playlist, or opens one, and keeps such rooms going. */
#pragma once

#include "shardd/rooms/room.h"

enum refusal quick_play_enter(struct rooms *rooms, struct player *player, int playlist);

/* How much its playlist wants the room; 0 if it can't be used for that. */
int quick_play_appeal(const struct rooms *rooms, const struct room *room);

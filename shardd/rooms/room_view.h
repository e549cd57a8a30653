/* Keeps a room's members up to date with it. */
#pragma once

#include "shardd/rooms/room.h"

/* Sends a member their room and its chat, and puts them into its match if one is running. */
void room_view_show(struct player *player, int64_t now_ms);

/* Sends it to those who have an older one, though not too often. Returns when it next needs to. */
int64_t room_view_advance(struct room *room, int64_t now_ms);

/* Tells a player why they are out of a room, and puts them on the shard screen. */
void room_view_close(struct players *players, struct player *player, enum refusal reason);

/* A room's recent chat, and who hears each line. */
#pragma once

#include "shardd/rooms/room.h"

/* Keeps it, and sends it to those whom it is for. */
void room_chat_publish(struct room *room, const struct chat_line *line);

/* Sends a member what they may read of the lines so far. */
void room_chat_catch_up(const struct room *room, const struct player *player);

/* Drops what was said to a team or a crew, since those may change after a match. */
void room_chat_forget_private(struct room *room);

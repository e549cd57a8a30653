/* A room's recent chat, and who hears each line. */
#pragma once

#include "shardd/rooms/room.h"

/* Keeps it, and sends it to those whom it is for. */
void room_chat_publish(struct room *room, const struct chat_line *line);

/* Sends a member or spectator what they may read of the lines so far. */
void room_chat_catch_up(const struct room *room, struct player *player);

/* Whether a line of their room's is for them. */
bool room_chat_reaches(const struct chat_line *line, const struct player *player);

/* Whether anything that this player says could tell that one where the enemy is. */
bool room_chat_could_betray(const struct player *speaker, const struct player *listener);

/* Drops what was said to a team, a crew or the spectators, since those may change after a match. */
void room_chat_forget_private(struct room *room);

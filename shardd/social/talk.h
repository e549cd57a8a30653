/* Chat: a line goes to the sender's room or, from the shard screen, to everyone there. In a match
 * it can go to their team or crew alone. */
#pragma once

#include "shardd/players/player.h"

enum refusal talk_say(struct shard *shard, struct player *player, const struct message *message);
enum refusal talk_unsay(struct shard *shard, struct player *player, const struct message *message);
enum refusal talk_call_out(struct shard *shard, struct player *player,
                           const struct message *message);

/* Whether a line of the player's room is meant for them. */
bool talk_reaches(const struct chat_line *line, const struct player *player);

/* After a match, when people may change sides. */
void talk_forget_private(struct room *room);

/* From the admin, to every room and the shard screen. */
void talk_announce(struct shard *shard, const char *text);

/* From the shard, to one player. */
void talk_whisper(struct shard *shard, struct session *session, const char *text);

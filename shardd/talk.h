/* Chat: a line goes to the sender's room or, from the shard screen, to everyone there. */
#pragma once

#include "shardd/player.h"

enum refusal talk_say(struct shard *shard, struct player *player, const struct message *message);
enum refusal talk_unsay(struct shard *shard, struct player *player, const struct message *message);

/* Takes a line that a player has typed after a slash to its command. */
#pragma once

#include "shardd/shard/shard.h"

/* The line is clean and trimmed, and lacks its slash. */
enum refusal chat_run(struct shard *shard, struct player *player, const char *line);

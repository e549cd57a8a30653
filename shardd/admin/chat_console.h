/* Admin commands that a moderator types in chat. */
#pragma once

#include "shardd/shard/shard.h"

/* The line lacks its slash. */
enum refusal chat_console_run(struct shard *shard, struct player *player, const char *line);

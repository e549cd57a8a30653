/* Admin commands that a promoted player types in chat, after a slash. */
#pragma once
#include "shardd/shard/shard.h"

/* From anyone else, a slash is only text unless a command follows it. */
bool chat_command_is_meant(const struct player *player, const char *text);

enum refusal chat_command_run(struct shard *shard, struct player *player, const char *text);

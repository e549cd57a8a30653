/* Tells a player which commands they may use: in words, and as a list for completion. */
#pragma once

#include "shardd/commands/chat_command.h"

void chat_help_run(const struct chat_call *call);

/* For a command that doesn't exist. It names the nearest. */
void chat_help_refuse(const struct chat_call *call, const char *typed);

/* All that their role allows, wherever they are. */
void chat_help_list(const struct player *player, struct command_list *list);

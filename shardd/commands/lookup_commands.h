/* Chat commands that only read. */
#pragma once

#include "shardd/commands/chat_command.h"

void chat_run_who(const struct chat_call *call);
void chat_run_friends(const struct chat_call *call);
void chat_run_stats(const struct chat_call *call);

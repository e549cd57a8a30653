/* The chat command with which an owner changes one of their room's rules. */
#pragma once

#include "shardd/commands/chat_command.h"

void chat_run_set(const struct chat_call *call);

/* Chat commands with which players keep order, and the answers to a vote or an invitation. */
#pragma once

#include "shardd/commands/chat_command.h"

void chat_run_ignore(const struct chat_call *call);
void chat_run_unignore(const struct chat_call *call);
void chat_run_report(const struct chat_call *call);
void chat_run_votekick(const struct chat_call *call);

/* An open vote comes before an invitation. */
void chat_run_yes(const struct chat_call *call);
void chat_run_no(const struct chat_call *call);

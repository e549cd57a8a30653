/* Chat commands with which players reach each other: visits, messages, friends and parties. */
#pragma once

#include "shardd/commands/chat_command.h"

void chat_run_join(const struct chat_call *call);
void chat_run_watch(const struct chat_call *call);
void chat_run_room(const struct chat_call *call);
void chat_run_hide(const struct chat_call *call);

void chat_run_msg(const struct chat_call *call);
void chat_run_reply(const struct chat_call *call);
void chat_run_party_line(const struct chat_call *call);

void chat_run_friend(const struct chat_call *call);
void chat_run_unfriend(const struct chat_call *call);
void chat_run_invite(const struct chat_call *call);
void chat_run_party(const struct chat_call *call);
void chat_run_crew(const struct chat_call *call);

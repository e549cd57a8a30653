/* What a player's record says of them. A rank is only a name: it unlocks nothing. */
#pragma once

#include "proto/message.h"

/* Such as "Captain", or "provisional" for a rating that says little so far. */
const char *rank_name(const struct player_record *record);
bool rank_is_newcomer(const struct player_record *record);

/* The skill of the bots that suit them. */
int rank_bot_skill(const struct player_record *record);

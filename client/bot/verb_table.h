/* Every verb, as one table. docs/bots.md has a row for each. */
#pragma once

#include "client/bot/verb.h"

extern const struct verb verb_table[];
extern const int verb_count;

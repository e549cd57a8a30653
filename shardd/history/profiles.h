/* Answers a request for a player's profile. */
#pragma once

#include "shardd/history/replays.h"
#include "shardd/people/people_state.h"

enum refusal profiles_ask(const struct people_state *people, const struct replays *replays,
                          struct session *session, const char *name);

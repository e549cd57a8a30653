/* Hands players replays. Not that of a match that is still going on: it
 * holds the secret seed, and shows what its players can't see. */
#pragma once

#include "shardd/history/replays.h"

enum refusal replay_downloads_ask_list(const struct replays *replays, struct player *player);
enum refusal replay_downloads_ask_part(const struct replays *replays, struct player *player,
                                       const struct ask_replay *request);

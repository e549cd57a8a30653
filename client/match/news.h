/* What happens in a match, in words: the lines of its feed and its banners. */
#pragma once

#include "client/match/play_state.h"

void news_of_presence(struct play *play, const struct play_player *before,
                      const struct roster_entry *entry, int64_t now_ms);
void news_of_loss(struct play *play, const struct loss *loss, int64_t now_ms);
void news_of_round(struct play *play, const struct round_over *over, int winning_side,
                   int64_t now_ms);

/* Once a frame. No message tells of zones, since the snapshots have them. */
void news_of_zones(struct play *play, int64_t now_ms);

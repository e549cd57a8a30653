/* The main loop's dealings with the store after login: results, the leaderboard and link codes. */
#pragma once

#include "shardd/players/player.h"

/* Takes the result. Its players are told once it is on disk. */
void records_save_round(struct shard *shard, struct round_result *result);

/* False while so many rounds wait that no new match should start. */
bool records_have_room(const struct shard *shard);

/* Also saves their faction and last preset. */
void records_mark_seen(struct shard *shard, const struct player *player);

/* For ASK_LEADERBOARD and ASK_STATS and, from a player, ASK_CODE and SAVE_OPTIONS. */
enum refusal records_ask(struct shard *shard, struct session *session,
                         const struct message *message);

/* Reads players' totals and the leaderboard. */
#pragma once

#include "proto/message.h"
#include "shardd/store/sql.h"

/* The leaderboard's order, which an index follows. */
#define STANDINGS_ORDER " ORDER BY rating DESC, wins DESC, frags DESC"

/* A player's id by any spelling of their name, or 0. */
int64_t standings_find(struct database *database, const char *name);

void standings_read_player(struct database *database, int64_t id, struct player_record *record);

/* Of people, unless its `programs` is set. */
void standings_read_top(struct database *database, struct leaderboard *leaderboard);

/* "" if there is no such player. */
void standings_read_folded(struct database *database, int64_t id, char folded[NAME_KEY_SIZE]);

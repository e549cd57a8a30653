/* Which side a player fights for in this season. */
#pragma once

#include "shardd/players/player.h"
#include "shardd/war/war.h"

/* NO_SIDE before their first battle of the season. */
int enlistment_side(const struct war *war, const struct player *player);

/* The one with fewer active people, and of equals the one that has less of the map. */
int enlistment_suggest(const struct war *war);

/* As they enter a battle on that side. It is theirs for the season, unless they have one. */
void enlistment_note_battle(struct war *war, struct player *player, int side);

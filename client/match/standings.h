/* The rows of a scoreboard: who is ahead, and who fights beside whom. */
#pragma once

#include "client/match/play.h"

enum {
    STANDING_NOTE_SIZE = 32
};

/* Fills in the known players, best first and with teams and crews together, and returns how many.
 */
int standings_all(const struct play *play, const struct roster_entry *standings[MAX_PLAYERS]);

/* At most so many. The player's own row is always among them, in the last place if need be. */
int standings_best(const struct play *play, const struct roster_entry *standings[MAX_PLAYERS],
                   int rows);

/* What follows a name, such as " (left)", " (team B)", " (crew 3)" or "". Returns `note`. */
const char *standings_note(const struct play *play, const struct roster_entry *entry,
                           char note[STANDING_NOTE_SIZE]);

/* NULL for one who has no seat. */
const struct vehicle *standings_vehicle(const struct play *play, int player);

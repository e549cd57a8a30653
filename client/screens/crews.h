/* The lobby's spawn points, and choosing a point, a vehicle, a faction and a seat. */
#pragma once

#include "client/ui/app.h"

bool crews_take_key(struct app *app, const struct key *key);
void crews_choose(struct app *app);
void crews_ask_faction(struct app *app);

/* Bots may take the empty seats only once no person is still choosing one. */
bool crews_can_fill(const struct app *app);
void crews_fill(struct app *app, int64_t skill);

/* Moves the cursor to the other side. Only a refusal tells which side a roster gives a player. */
void crews_cross_over(struct app *app);

/* Goes on adding bots, starts the cursor at the player's place, and offers the vehicles to one who
 * has founded a crew. */
void crews_follow(struct app *app);

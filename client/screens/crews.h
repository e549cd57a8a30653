/* The lobby's spawn points, and choosing a point, a vehicle, a faction and a seat. */
#pragma once

#include "client/ui/app.h"

bool crews_take_key(struct app *app, const struct key *key);
void crews_choose(struct app *app);
void crews_ask_faction(struct app *app);

/* Bots may take the empty seats only once no person is still choosing one. */
bool crews_can_fill(const struct app *app);
void crews_fill(struct app *app, int64_t skill);

/* Goes on adding bots, and offers the vehicles to a player who has founded a crew. */
void crews_follow(struct app *app);

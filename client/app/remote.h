/* What differs for a player who came through the SSH gateway. */
#pragma once

#include "client/ui/app.h"

void remote_load_options(struct app *app);

/* Tells the shard when the terminal falls silent, and ends a game that stays disconnected. */
void remote_watch(struct app *app);

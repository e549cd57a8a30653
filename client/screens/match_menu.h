/* What a player can do about a match, as against in it: pause it, change crews, or leave. */
#pragma once

#include "client/ui/app.h"

void match_menu_open(struct app *app);

bool match_menu_can_pause(const struct app *app);

/* Whether the pause is the shard's, which has restarted and waits for the match's people. */
bool match_menu_awaits_others(const struct app *app);
void match_menu_toggle_pause(struct app *app);

bool match_menu_can_change_crew(const struct app *app);
void match_menu_choose_crew(struct app *app);

/* What a player can do about someone, or about themself. Each action says a chat command. One table
 * gives both the keys and the menu, which act on `app->people.chosen`. */
#pragma once

#include "client/ui/app.h"

extern const struct shortcut person_menu_shortcuts[];

bool person_menu_has_choices(const struct app *app);
void person_menu_open(struct app *app);

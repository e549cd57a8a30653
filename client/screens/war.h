/* The war's map, on which the player picks a region to fight for. The cursor's row is a region's
 * index. */
#pragma once

#include "client/input/click.h"
#include "client/ui/app.h"

extern const struct screen_type screen_war;

bool war_screen_is_offered(const struct app *app);

/* From a battle's room, which would soon fight again, it leaves that first. */
void war_screen_open(struct app *app);

/* The region under the cursor. */
int war_screen_chosen(const struct app *app);

/* What a click on a region means: the first chooses it, and the next fights there. */
struct click war_screen_click(const struct app *app, int region);

/* The names, holds, homes and battles on the war's map. */
#pragma once

#include "client/session/war.h"
#include "tui-client/term/canvas.h"

/* The chosen region's comes first and then the front's, and those with no room are shortened or
 * left out. Returns the region whose label a waiting click is on, or NO_REGION. */
int war_labels_draw(struct canvas *canvas, struct rect map, const struct client *client,
                    int chosen);

/* A match's scores: in full, and as the short list beside the map. */
#pragma once

#include "client/scene/scene.h"
#include "tui-client/term/canvas.h"

enum {
    SCOREBOARD_COLUMNS = 62
};

/* With its heading. */
int scoreboard_rows(const struct play *play);

/* If not all fit, it shows those around the cursor, and names the keys that move that. */
void scoreboard_draw(struct canvas *canvas, struct rect area, const struct play *play, int cursor,
                     const char *scroll_keys);

/* Takes the rows that it uses from the top of `area`, and at most half of them. */
void scoreboard_draw_brief(struct canvas *canvas, struct rect *area, const struct scene *scene,
                           const struct play *play);

/* A match's scores: in full, and as the short list beside the map. */
#pragma once

#include "client/match/play.h"
#include "tui-client/term/canvas.h"

enum {
    SCOREBOARD_COLUMNS = 58
};

/* With its heading. */
int scoreboard_rows(const struct play *play);
void scoreboard_draw(struct canvas *canvas, struct rect area, const struct play *play);

/* Takes the rows that it uses from the top of `area`, and at most half of them. */
void scoreboard_draw_brief(struct canvas *canvas, struct rect *area, const struct play *play);

/* The mouse in a terminal. No list of what can be clicked is kept: a click waits for the next
 * frame, and its drawing says what is there. */
#pragma once

#include "tui-client/draw/painter.h"
#include "tui-client/term/term.h"

/* A zeroed one is ready. */
struct mouse {
    int x;
    int y;
    bool has_click;
    struct probe click;
};

/* Returns whether a frame should be drawn for it. */
bool mouse_take(struct mouse *mouse, struct app *app, const struct map *field,
                const struct key *report);

/* After a frame that was drawn with `click` as the canvas's probe. */
void mouse_finish_click(struct mouse *mouse, struct app *app);

/* Keeps the turret on it, as the map moves. Returns what the terminal should report. */
enum mouse_mode mouse_follow(const struct mouse *mouse, struct app *app, const struct map *field);

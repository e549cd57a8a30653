/* Turns the window's events into the app's keys. */
#pragma once

#include "gfx-client/draw/gfx.h"

void events_take(struct gfx *gfx, struct app *app, const SDL_Event *event);

/* After the waiting events. Text input is on only for a text field, or an input method would take
 * the game's keys. */
void events_follow_typing(struct gfx *gfx, const struct app *app);

/* Once a frame. */
void events_follow_mouse(const struct gfx *gfx, struct app *app);

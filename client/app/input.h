/* Decides who gets a key: a prompt, the help, a dialog, the chat line, or the screen. */
#pragma once

#include "client/input/click.h"
#include "client/ui/app.h"

bool input_is_typing(const struct app *app);
void input_take_key(struct app *app, const struct key *typed);

/* As if the key of this name had been struck. */
void input_strike(struct app *app, const char *name, enum stroke stroke);
void input_take_click(struct app *app, const struct click *click, float across);

/* For a click, whatever it hits. A key does this itself. */
void input_note_presence(struct app *app);

/* Whether a match has the keys and the mouse. */
bool input_has_helm(const struct app *app);

/* Where the mouse is on a match's map. It may be called every frame. */
void input_point_at(struct app *app, struct spot spot);

/* The main button aims and fires, until its release strikes the key for that up. The other steers.
 */
void input_click_map(struct app *app, struct spot spot, bool is_main_button);

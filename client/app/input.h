/* Decides who gets a key: the help, a dialog, the chat line, or the screen. */
#pragma once

#include "client/ui/app.h"

bool input_is_typing(const struct app *app);
void input_take_key(struct app *app, const struct key *typed);

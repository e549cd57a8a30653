/* The bottom line of a match, which teaches the controls one at a time as they become useful. */
#pragma once

#include "client/ui/app.h"

enum {
    TIP_SIZE = 512
};

/* False if there is nothing to teach. Keys stand between two marks. */
#define TIP_KEY_MARK "`"
bool tips_compose(const struct app *app, char line[TIP_SIZE]);

/* The player has used this action in their present seat, and needs no more telling. */
void tips_note_action(struct app *app, enum action action);

/* Once a frame, with a picture: notes whether they have done what the mode is about. */
void tips_note_goal(struct app *app);

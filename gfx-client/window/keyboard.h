/* Names the keys of SDL's events as the terminal's are named. */
#pragma once

#include <SDL.h>

#include "client/input/key.h"

/* False for one that has no name here. Its character is only a guess, for when SDL sends no text.
 */
bool keyboard_name_key(const SDL_KeyboardEvent *event, struct key *key);

/* SDL tells what Shift makes of a key only through text input, so this goes by where the common
 * layouts have it. */
bool keyboard_types_question_mark(const SDL_Keysym *symbol);

/* Ctrl-V, in any layout. */
bool keyboard_pastes(const SDL_Keysym *symbol);

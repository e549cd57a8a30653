/* Keyboard layouts that type no Latin letters. Commands are named by Latin letters and digits, and
 * what such a layout types in their places stands for them. */
#pragma once

#include "client/input/key.h"

struct layout;

/* Most terminals send only what was typed, so the layout has to be told from that. Returns the one
 * in use after this character, given the one before it. NULL stands for any Latin layout. */
const struct layout *layout_follow(const struct layout *layout, uint32_t character);

/* Renames a key after the US key in its place, if it has to go by that. */
void layout_translate(const struct layout *layout, struct key *key);

/* What the layout types in the place of the US key of this name, or 0 if that is the same. */
uint32_t layout_character_for(const struct layout *layout, const char *name);

/* Compiles game.ini into the rules. */
#pragma once

#include "room/catalog/section.h"

bool game_file_compile(struct ruleset *rules, const struct document *document, struct error *error);

/* Compiles weapons/NAME.ini into the rules. */
#pragma once

#include "room/catalog/section.h"

bool weapon_file_compile(struct ruleset *rules, const struct document *document,
                         struct error *error);

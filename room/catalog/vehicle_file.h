/* Compiles vehicles/NAME.ini into the rules. */
#pragma once

#include "room/catalog/section.h"

bool vehicle_file_compile(struct ruleset *rules, const struct document *document,
                          struct error *error);

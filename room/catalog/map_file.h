/* Compiles maps/NAME.txt: a [map] section, and then a picture of the tiles under [tiles]. */
#pragma once

#include "room/catalog/section.h"

bool map_file_compile(struct ruleset *rules, const struct document *document, struct error *error);

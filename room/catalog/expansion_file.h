/* expansion/game.ini: the rules of Conquest, and what the playlists are played with. */
#pragma once

#include "room/catalog/section.h"

bool expansion_file_compile(struct ruleset *rules, const struct document *document,
                            struct error *error);

/* For a file of the classic pack, which clients of the first release must be able to read. */
bool expansion_file_refuse_its_keys(const struct document *document, struct error *error);

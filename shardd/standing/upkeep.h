/* Keeps a standing room as its charter has it: open, and between matches with its rules, its stake
 * in the war, and only the listed players, each on their side. */
#pragma once

#include "shardd/social/talk.h"

/* Returns the room, or NULL while a room of another kind has its name. */
struct room *upkeep_tend(struct talk *talk, const struct charter *charter);

/* Tells its players what the match is for and who has to change sides, if it has a region. */
void upkeep_brief(struct talk *talk, const struct charter *charter, const struct room *room);

/* Tab in the chat line: completing commands and names, and the hint that goes with that. */
#pragma once

#include "client/ui/app.h"

enum {
    MAX_COMPLETIONS = MAX_LISTED_COMMANDS,
    USAGE_SIZE = CODE_SIZE + COMMAND_ARGUMENTS_SIZE + 2
};

struct completions {
    char usage[USAGE_SIZE]; /* of the command in the line, such as "/msg NAME TEXT"; or "" */
    char choices[MAX_COMPLETIONS][NAME_SIZE];
    int count;
    int chosen; /* the one that Tab has put in the line, or -1 */
};

/* Returns whether there is anything to show above the line. */
bool completion_describe(const struct app *app, struct completions *completions);

/* `way` is 1 for the next choice, and -1 for the one before. */
void completion_step(struct app *app, int way);

/* While the player is typing: asks the shard what the line needs, and finishes a Tab that waited.
 */
void completion_follow(struct app *app);

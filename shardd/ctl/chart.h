/* Which commands draw their answer as a chart, when a person is looking. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Prints nothing, and returns false, unless the command has a chart, the answer has rows, and `out`
 * is a terminal that is wide enough. */
bool chart_draw(FILE *out, const char *command, const json_t *answer);

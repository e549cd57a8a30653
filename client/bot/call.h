/* From a program's line to a verb's handler, with every check on the way. */
#pragma once

#include "client/bot/line_reader.h"
#include "client/bot/verb.h"

/* Fills in the verb and its values, which last as long as the object that it returns. NULL, with
 * the cause, for a bad line. */
json_t *call_parse(struct call *call, const struct input_line *line, struct error *error);

/* Fails if this is the wrong moment for the verb, or its handler does. */
bool call_run(const struct call *call, struct error *error);

/* An event as a sentence for a chat service. */
#pragma once

#include <jansson.h>

#include "room/sim/arena/ruleset.h"

struct headline_setting {
    const char *shard_name;
    const struct ruleset *rules;
    int64_t now_s;
};

/* The body of a post that Discord, Slack and their like accept, to be freed. NULL if the event is
 * of no type that is posted. */
char *headline_post(const json_t *event, const struct headline_setting *setting);

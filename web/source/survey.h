/* The shard at one moment, as JSON. All of it may be shown to anyone, unless the shard is private.
 */
#pragma once

#include <jansson.h>

#include "proto/message.h"

struct survey {
    bool is_up; /* otherwise the rest is empty */
    bool is_private;

    /* With shardctl's keys, and `online`, which counts the players of every shard. */
    json_t *status;
    /* The same, and {seats, spectators, locked, watchable, joinable, starts_in}. `region` is an
     * index, or null. */
    json_t *rooms;
    /* [{name, doing, room}], without those who hide. `doing` is browsing, waiting, playing or
     * watching. */
    json_t *people;

    struct side_pair fighters[MAX_REGIONS];
};

/* It is down, and empty. */
struct survey *survey_new(void);
void survey_free(struct survey *survey);

/* Each takes one page. The rooms come first. */
void survey_add_census(struct survey *survey, const struct census *census);
void survey_add_people(struct survey *survey, const struct people *people);

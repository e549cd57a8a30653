/* A program behind the bridge of `hulldown --bot`, in a rig. Its JSON has ' for each double quote.
 */
#pragma once

#include "client/bot/bridge.h"
#include "tests/support/peer.h"

struct script {
    struct peer *peer;
    struct bridge bridge;
    FILE *output;
    json_t *latest;      /* its last line of each type */
    struct script *next; /* a ring of those that run together */
};

/* Runs until it is in, or has been refused. It runs whenever `company` does, which may be NULL. */
struct script *script_start(struct rig *rig, struct script *company, const char *name,
                            struct destination destination);
void script_run(struct script *script, int64_t ms);

/* Runs until the lines have had their effect. Forgets any earlier error or refusal. */
void script_try(struct script *script, const char *lines);

/* The same, and fails the test on an error or a refusal. */
void script_tell(struct script *script, const char *lines);

/* By a path into the latest lines, such as "world.you.mounts.0.name". NULL if nothing is there. */
const json_t *script_find(const struct script *script, const char *path);
double script_number(const struct script *script, const char *path);

/* A string as it is, any other value as JSON, and "" for none. */
const char *script_text(const struct script *script, const char *path);

/* Runs until script_text() gives this. */
void script_await(struct script *script, const char *path, const char *text);

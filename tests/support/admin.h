/* An admin's commands to the shard of a rig. */
#pragma once

#include "tests/support/rig.h"

/* Sends a line as the admin socket would get it, runs until it is answered, and returns the reply.
 */
json_t *rig_request(struct rig *rig, const char *line);

/* The same for words as they are typed. Returns the reply as JSON text. */
const char *rig_command(struct rig *rig, const char *typed);

#define assert_done(rig, typed) assert_contains(rig_command(rig, typed), "{\"value\"")

/* What shardctl would get for a command that reads the database. */
json_t *rig_read(struct rig *rig, const char *typed);

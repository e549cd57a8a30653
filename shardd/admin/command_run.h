/* Takes a command through its steps on a running shard, and answers whoever gave it. */
#pragma once

#include "shardd/admin/invocation/command.h"

/* Runs a command on the shard. */
void command_submit(struct shard *shard, const struct asker *asker, const char *const *words,
                    int word_count);

/* The same, for a request on the admin socket. command_reply() makes the line to send back. */
void command_submit_request(struct shard *shard, const struct asker *asker, const char *line,
                            size_t size);
json_t *command_reply(const struct invocation *invocation, json_t *value);

/* Refuses a command that the daemon had taken, with its error, and frees it. */
void command_conclude(struct invocation *invocation);

/* Once the shard has stopped. */
void command_resume_all(struct shard *shard);

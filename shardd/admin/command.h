/* The admin commands, as one table. A command answers with JSON, which shardctl prints as it is or
 * as a table. Some need the running shard, and others only its database. */
#pragma once

#include "shardd/shard.h"

enum command_source {
    FROM_SHARD,
    FROM_DATABASE
};

struct invocation {
    struct shard *shard;       /* for FROM_SHARD */
    struct database *database; /* for FROM_DATABASE, read-only */
    const char *const *arguments;
    int argument_count;
    struct error error;
    bool wrong_usage; /* the error lies in the arguments */
};

struct command {
    const char *name;
    const char *usage; /* of its arguments */
    const char *summary;
    int least_arguments;
    int most_arguments;
    enum command_source source;

    /* Returns a new value, or NULL with the invocation's error set. */
    json_t *(*run)(struct invocation *invocation);
};

enum {
    MAX_COMMAND_WORDS = 64
};

/* Ends with NULL. */
extern const struct command *const commands[];

/* `words` is the command's name and then its arguments. NULL for wrong usage. */
const struct command *command_find(const char *const *words, int word_count, struct error *error);

/* Answers one request line from the admin socket. */
json_t *command_answer(struct shard *shard, const char *line, size_t size);

/* Sets the error and is NULL, for `return COMMAND_FAIL(invocation, ...)`. */
#define COMMAND_FAIL(invocation, ...) (error_set(&(invocation)->error, __VA_ARGS__), (json_t *)NULL)

extern const struct command command_status, command_players, command_rooms, command_get,
    command_set;
extern const struct command command_stats, command_top, command_matches;

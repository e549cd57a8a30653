/* What an admin command is, and what its steps work with. A command answers with JSON, which is
 * printed as it is or as a table. */
#pragma once

#include <jansson.h>

#include "shardd/admin/invocation/subject.h"
#include "shardd/records/war/allegiance.h"
#include "shardd/rooms/access/charter.h"
#include "shardd/shard/shard.h"

enum {
    MAX_COMMAND_WORDS = 128,
    ANY_NUMBER = MAX_COMMAND_WORDS - 1,
    COMMAND_LINE_SIZE = 8192,
    MAX_COMMAND_ROWS = 1000000,
};

enum command_trait {
    /* It runs in shardctl, so it never stalls play or needs the shard. From chat it runs on the
     * store thread. */
    COMMAND_READS_DATABASE = 1 << 0,
    COMMAND_ACTS = 1 << 1,        /* it is logged and audited */
    COMMAND_IN_CHAT = 1 << 2,     /* promoted players may run it */
    COMMAND_AWAITS_STOP = 1 << 3, /* it stops the shard, and runs when that is done */
    COMMAND_SCRUBS = 1 << 4,      /* see struct job */
    COMMAND_UPGRADES = 1 << 5,    /* the daemon takes it from here */
    COMMAND_ON_FILES = 1 << 6,    /* it runs in shardctl, on the data folder */
    COMMAND_FOR_JUNIORS = 1 << 7, /* in chat, junior moderators may run it too */

    COMMAND_STREAMS = 1 << 8, /* it has no `run`: shardctl prints its lines as they come */

    COMMAND_IN_SHARDCTL = COMMAND_READS_DATABASE | COMMAND_ON_FILES | COMMAND_STREAMS,
    COMMAND_MODERATES = COMMAND_ACTS | COMMAND_IN_CHAT,
};

struct invocation;

struct command {
    const char *name;  /* NULL ends a group */
    const char *usage; /* of its arguments */
    const char *summary;
    int least_arguments;
    int most_arguments;
    unsigned traits;

    /* Returns a new value, or NULL with the invocation's error set. */
    json_t *(*run)(struct invocation *invocation);

    /* These may be NULL, and come before `run`. The first is on the main loop. The second is on the
     * store thread, in a transaction, and mustn't touch the shard. */
    bool (*prepare)(struct invocation *invocation);
    bool (*write)(struct invocation *invocation);
};

/* Whoever gave a command. They get one answer, at once or later: a value to keep, or else NULL. */
struct asker {
    void (*answer)(const struct invocation *invocation, json_t *value);
    void *context;
    uint32_t session_id;  /* of a player in chat, or 0 */
    int64_t account;      /* the same */
    enum staff_role role; /* theirs */
    char name[NAME_SIZE];
    int fd; /* of their connection to the admin socket, or 0 */
};

struct invocation {
    struct job job;
    const struct command *command;
    struct asker asker;
    struct shard *shard;       /* NULL in shardctl */
    struct database *database; /* only in shardctl and on the store thread */
    const char *data_folder;   /* only for COMMAND_ON_FILES */

    const char *arguments[MAX_COMMAND_WORDS];
    int argument_count;
    char text[COMMAND_LINE_SIZE]; /* which they point into */

    int64_t now_s; /* on the shard */

    struct error error;
    bool wrong_usage; /* the error lies in the arguments */

    /* For one step to leave to the next. */
    bool written;
    json_t *value; /* the answer, while the store has the invocation */
    int64_t about; /* the account that it concerns, or 0 */
    int64_t reporter;
    struct name name;
    struct name new_name;
    char code[CODE_SIZE];
    struct subject subject;
    struct sanction sanction;
    char warning[3 * NAME_SIZE];
    struct charter charter;
    struct season_id season;
    char audited[1024]; /* if set, it is logged and audited in place of the arguments */
};

/* The arguments from this one on, with a blank between each two. */
void command_join(const struct invocation *invocation, int first, char *text, size_t size);

/* The id of the player whom the first argument names, or 0 with the error set. It sets `about`. */
int64_t command_find_account(struct invocation *invocation);

/* A number of rows from that argument, if it is there. Otherwise `limit` stays. */
bool command_read_limit(struct invocation *invocation, int argument, int64_t *limit);

/* The path of a match's replay, by its id in hex, or null if there is no such file. */
json_t *command_replay_path(const struct invocation *invocation, const char *match);

/* The answer of a command that has nothing to show. */
PRINTF_LIKE(1, 2) json_t *command_done(const char *format, ...);

/* Set the error, for `return COMMAND_FAIL(invocation, ...)` from `run`, and the like. */
#define COMMAND_FAIL(invocation, ...) (error_set(&(invocation)->error, __VA_ARGS__), (json_t *)NULL)
#define COMMAND_MISUSE(invocation, ...) \
    ((invocation)->wrong_usage = true, FAIL(&(invocation)->error, __VA_ARGS__))

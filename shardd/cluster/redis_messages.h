/* The questions that a shard asks redis.lua, and their answers. Only this file knows their
 * JSON.
 */
#pragma once

#include <jansson.h>

#include "shardd/cluster/log/entry.h"
#include "shardd/cluster/redis_port.h"
#include "shardd/cluster/remote_shards.h"

enum {
    LEASE_NAME_SIZE = 25
};

/* What Redis knows a player's name by: a hash, which gives nothing away. */
struct lease_name {
    char text[LEASE_NAME_SIZE];
};

struct lease_names {
    struct lease_name *all;
    int count;
};

/* Lets the holder of a key take a name's lease to another shard. */
struct ticket {
    uint8_t bytes[TICKET_SIZE];
    struct lease_name name;
    uint8_t key[KEY_SIZE];
    char to[SHARD_ID_SIZE];
    bool asks_again;
};

struct lease_report {
    bool lists_all; /* for a Redis that may have lost them */
    struct lease_names all;
    struct lease_names released;
    struct {
        struct ticket *all;
        int count;
    } tickets;
};

/* The shards that this one has heard of lately. */
struct known_shards {
    struct known_shard {
        char id[SHARD_ID_SIZE];
        uint8_t gateway_key[KEY_SIZE];
    } * all;
    int count;
};

struct sync_question {
    const struct remote_shard *own; /* its rooms are sent if they are new */
    const char *epoch;
    struct log_position position;
    const struct known_shards *known; /* NULL unless Redis may be gathering */
    int64_t roster_version;           /* up to which it knows the other shards, or 0 */
    const struct entries *outbox;
    const struct lease_report *leases;

    /* For a shard that lacks them. */
    const struct entries *batch;
    int64_t batch_after;
    const char *batch_for;
};

struct sync_answer {
    char problem[128]; /* or "" */
    bool is_stranger;  /* Redis wants all of the leases first */
    bool is_open;      /* or else it is waiting to hear from more shards */
    char epoch[CHAIN_SIZE];
    struct log_position head;
    struct entries entries;
    bool has_post;

    int64_t roster_version;
    bool lists_all; /* or else only those that have changed */
    struct remote_shards shards;
};

struct lease_question {
    const char *shard_id;
    struct lease_name name;
    uint8_t key[KEY_SIZE];
    uint8_t ticket[TICKET_SIZE]; /* or zeros */
};

struct lease_answer {
    bool is_granted;
    int64_t head;
    bool asks_again;
    char holder[SHARD_ID_SIZE]; /* or "" */
    int64_t holder_age_ms;
};

void redis_messages_ask_sync(struct redis_port *port, const struct sync_question *question,
                             redis_handler *handle, void *context);
void redis_messages_ask_lease(struct redis_port *port, const struct lease_question *question,
                              redis_handler *handle, void *context);

/* Takes over an object with a sealed text for each shard's id. The answer is read as an array of
 * {from, sealed}, or NULL. */
void redis_messages_ask_post(struct redis_port *port, const char *shard_id, json_t *parcels,
                             redis_handler *handle, void *context);
json_t *redis_messages_read_post(const char *text);

/* Each takes NULL too, and leaves zeros for what is missing. False if there was no answer. */
bool redis_messages_read_sync(const char *text, struct sync_answer *answer);
void redis_messages_read_lease(const char *text, struct lease_answer *answer);

/* A shard's part in a cluster: a round of talk with Redis a few times a second, which carries its
 * heartbeat, names, rooms and outbox there, and the others' back. Owned by the main loop. Every
 * function takes a shard without a cluster too. */
#pragma once

#include "shardd/cluster/cluster_log.h"
#include "shardd/shard/shard.h"

struct player;

enum {
    SHARD_ID_SIZE = SIZE_OF_MEMBER(struct settings, shard_id),
    LEASE_NAME_SIZE = 25,
    /* A shard whose last beat is older may be dead, so nobody is sent there. */
    HEALTHY_AGE_MS = 1000,
};

/* Gets NULL if Redis didn't answer. */
typedef void redis_handler(struct shard *shard, void *context, json_t *answer);

/* Lives inside whatever reaches Redis. */
struct redis_port {
    /* Takes the question for redis.lua. The handler is called once, perhaps at once. */
    void (*ask)(struct redis_port *port, json_t *question, redis_handler *handle, void *context);

    /* Where players reach this shard, if `public_address` doesn't say. */
    char address[ADDRESS_TEXT_SIZE];

    /* Its last error since it last answered, or "". */
    char complaint[128];
};

enum cluster_state {
    CLUSTER_DOWN,
    CLUSTER_GATHERING,
    CLUSTER_OPEN
};

struct cluster {
    struct redis_port *redis;
    char id[SHARD_ID_SIZE];
    enum cluster_state state;
    struct error trouble; /* why it is down */
    bool is_talking;
    int64_t due_ms;

    struct position position; /* of this shard's log */
    int64_t head;             /* the cluster's last place */
    int64_t furthest_place;
    int64_t sent_sequence;
    char epoch[CHAIN_SIZE]; /* of the cluster's log, which changes whenever Redis gathers */
    bool is_estranged;      /* in this epoch, its log parts from the cluster's too far back */
    bool is_aligned;  /* its log is known to be the start of the cluster's, so it may add to that */
    int takes_back;   /* entries, the next time that it isn't */
    int64_t unshared; /* entries in the outbox */
    int64_t lacked_place; /* after which another shard wants entries, or -1 */
    int64_t noted_shards_ms;
    int noted_shard_count;
    bool is_known; /* Redis has its names and rooms */

    json_t *shards;   /* the live ones by id, as their heartbeats have them, each with "rooms" */
    json_t *gateways; /* the keys of those seen in the last day, as an object's keys */
    uint32_t published_version;
    int64_t published_ms;
    uint32_t rooms_version;

    json_t *leases;   /* how many players and logins here use each name */
    json_t *releases; /* names that had fallen to none, each with its ticket if it has moved */
    TAILQ_HEAD(, admission) admissions;
};

/* Before the store starts. */
bool cluster_join(struct shard *shard, struct redis_port *redis, struct error *error);

/* In its place. A shard that has ever been in a cluster keeps its outbox, for its return. */
bool cluster_stay_out(struct shard *shard, struct error *error);

/* After the last answer from Redis. */
void cluster_free(struct shard *shard);

/* Returns when it next needs to. */
int64_t cluster_advance(struct shard *shard);

/* For `status`. */
const char *cluster_describe(const struct shard *shard);

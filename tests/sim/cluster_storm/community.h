/* Several shards around a fake Redis, and their players, all on one simulated clock. */
#pragma once

#include "shardd/cluster/log/compaction.h"
#include "tests/sim/cluster_storm/redis_link.h"
#include "tests/support/peer.h"

enum {
    MAX_NODES = 4,
    PEOPLE = 8
};

struct node {
    struct rig *rig;
    struct redis_link link;
    int64_t returns_ms; /* while it is down */
    bool is_apart;      /* it runs with `redis = off` */
    bool is_lone;       /* and has nothing from a cluster */
};

struct citizen {
    struct peer *peer;
    int64_t acts_ms;
};

struct community {
    uint64_t random;
    struct fake_redis redis;
    struct node nodes[MAX_NODES];
    int node_count;
    struct log_retention retention;
    struct citizen people[PEOPLE];
    int names_made;
    const char *assets;       /* NULL for the shipped ones */
    struct catalog *catalog;  /* of those */
    bool has_unshared_rounds; /* from a lone shard's past */
    json_t *rounds;           /* for each that ended, its players' [uid, wins, frags, deaths] */
    json_t *erasures;         /* by uid: the name, and how far the erasing shard's log had got */
};

/* Each lasts until the test ends. The first leaves the number of shards to the seed. */
struct community *community_open(uint64_t seed);
struct community *community_open_sized(uint64_t seed, int node_count);

/* From now on, shards compact all but the last few seconds of their logs. */
void community_compact_often(struct community *community);

/* From now on a battle takes seconds, is decided by lot, and takes its region if it is won. Granite
 * is a few regions from winning a season. */
void community_hasten_war(struct community *community);

/* Moves every shard's wall clock on, which ends a season. */
void community_skip_day(struct community *community);

/* A shard with an empty database. The second stays out of the cluster until node_rejoin(). */
struct node *community_add_node(struct community *community);
struct node *community_add_lone_node(struct community *community);
void community_run(struct community *community, int ms);
int64_t community_now_ms(const struct community *community);

/* Both ends are included. */
int community_roll(struct community *community, int low, int high);
bool community_one_in(struct community *community, int count);
struct node *community_any_node(struct community *community);

void node_upgrade(struct node *node, int pause_ms);
void node_crash(struct node *node, int down_ms);

/* Each restarts it: without Redis, and with it again if it had none. */
void node_part(struct node *node);
void node_rejoin(struct node *node);

/* The rows of a query, as lines of text that last until the test ends. */
const char *node_query(const struct node *node, const char *query);

/* "" if there is no such account. */
const char *node_uid_of(const struct node *node, int64_t account);

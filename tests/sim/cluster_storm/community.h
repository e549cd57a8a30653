/* Several shards around a fake Redis, and their players, all on one simulated clock. */
#pragma once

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
    struct citizen people[PEOPLE];
    int names_made;
    json_t *rounds;   /* for each that ended, its players' [uid, wins, frags, deaths] */
    json_t *erasures; /* by uid: the name, and how far the erasing shard's log had got */
};

/* Each lasts until the test ends. The first leaves the number of shards to the seed. */
struct community *community_open(uint64_t seed);
struct community *community_open_sized(uint64_t seed, int node_count);
void community_run(struct community *community, int ms);
int64_t community_now_ms(const struct community *community);

/* Both ends are included. */
int community_roll(struct community *community, int low, int high);
bool community_one_in(struct community *community, int count);
struct node *community_any_node(struct community *community);

void node_upgrade(struct node *node, int pause_ms);
void node_crash(struct node *node, int down_ms);

/* The rows of a query, as lines of text that last until the test ends. */
const char *node_query(const struct node *node, const char *query);

/* "" if there is no such account. */
const char *node_uid_of(const struct node *node, int64_t account);

/* Three shards around a fake Redis, and what people do on them. */
#pragma once

#include "base/clock.h"
#include "tests/sim/cluster_storm/invariants.h"

enum {
    SHARDS = 3,
    LOOK_EVERY_MS = 10,
    PATIENCE_MS = 30000,
};

/* The present test's. */
extern struct community *community;

#define AWAIT(condition)                                                                \
    for (int64_t deadline_ms = community_now_ms(community) + PATIENCE_MS; !(condition); \
         community_run(community, LOOK_EVERY_MS)) {                                     \
        invariants_check_players(community);                                            \
        if (community_now_ms(community) >= deadline_ms) {                               \
            fail_msg("never happened: %s", #condition);                                 \
        }                                                                               \
    }

struct shard *shard_at(int number);
const char *query(int shard, const char *text);
void settle(void);
void open_cluster(void);
enum refusal log_in(struct peer *peer, int shard);
struct peer *new_person(const char *name);
struct peer *arrive(const char *name, int shard);

/* NULL unless they are connected to that shard. */
struct player *player_on(const struct peer *peer, int shard);

void quit(struct peer *peer);
bool is_in(const struct peer *peer, int shard, enum location location, const char *room);
bool share_party(const struct peer *leader, const struct peer *mate, int shard);
const char *chat_of(const struct peer *peer);
bool has_heard(const struct peer *peer, const char *part);

/* Takes the second that the limit on chat allows a line, and returns what they heard in it. */
const char *type(struct peer *peer, const char *line);

bool answers(struct peer *peer, const char *line, const char *part);

/* Returns the reply as JSON text, and fails the test if it is a refusal. */
const char *command(int shard, const char *typed);

void open_room(struct peer *peer, const char *name, const char *password);
void await_room_known(int shard, const char *name);
void befriend(struct peer *one, struct peer *other);
void recruit(struct peer *leader, struct peer *mate, int shard);
void take_code(struct peer *peer, int shard);
void cut_off_redis(int shard, int outage_ms);

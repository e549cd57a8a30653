/* The real shard, matches, store and clients in one thread, on a simulated clock and links. */
#pragma once

#include "client/session/client.h"
#include "proto/transport/link_simulator.h"
#include "shardd/recovery/room_restore.h"
#include "shardd/runtime/runtime.h"
#include "shardd/shard/lifecycle.h"
#include "tests/support/test.h"

enum {
    RIG_MAX_PEERS = 160,
    RIG_MAX_MATCHES = 80,
    RIG_POST_SIZE = 4096,
    RIG_PATIENCE_MS = 120000,
    REQUEST_SETTLES_MS = 250
};

extern const struct address rig_shard_address;

struct peer {
    struct rig *rig;
    struct client_config config; /* may be changed before peer_connect() */
    struct client *client;
    struct address address;
    struct link_simulator up;
    struct link_simulator down;
    bool cut_off;
    bool mutes_login; /* it finishes a handshake, and says nothing */
    int64_t bytes_down;
    int datagrams_down;
    int datagrams_up;
    void (*on_snapshot)(struct peer *peer);
};

struct rig_match {
    struct match *match; /* NULL while the slot is free */
    int64_t started_ms;
    int64_t ticks;
    int64_t wakes;
    int ticks_owed;
    int quiet_ticks; /* 0 once it has stopped */
    struct waker waker;
};

struct rig {
    struct host host;
    struct controls controls;
    struct sink wire;
    int64_t now_ms;
    int64_t wall_offset_s;
    uint64_t random;
    int busy_percent; /* of its one core, as the shard is told */
    int64_t used_ns;

    struct address address;
    struct rig *neighbour; /* the next in a ring of those that share a clock and a network */
    bool is_down;          /* its shard neither runs nor hears */

    int posts; /* to the webhook, which a test answers with herald_take_answer() */
    char last_post[RIG_POST_SIZE];

    struct shard *shard;
    struct store *store;
    struct database reader; /* a second connection, as an admin would have */
    struct library library;
    const char *assets;            /* what a reload reads, if not the shipped ones */
    const struct catalog *catalog; /* what a shard starts with after a crash or an upgrade */
    struct rig_match matches[RIG_MAX_MATCHES];
    struct peer *peers[RIG_MAX_PEERS];
    int peer_count;

    /* If set, called before a match's first tick, and after each. */
    void (*on_match)(struct rig *rig, struct rig_match *slot);
    void *context;
};

/* `settings` is "key=value" words, or "". Keys and ids come from the seed, too. */
struct rig *rig_new(const char *settings);
struct rig *rig_open(const char *settings, uint64_t seed, const char *database);
void rig_close(struct rig *rig);

/* Gives a rig an address of its own on another's network. Running either then runs both. */
void rig_link(struct rig *rig, struct rig *newcomer);

void rig_set(struct rig *rig, const char *assignment);
void rig_run(struct rig *rig, int64_t ms);

/* An empty shard, with the same key and store. */
struct shard *rig_new_shard(struct rig *rig);

/* Hands everything over to a new shard, which takes this long. */
void rig_upgrade(struct rig *rig, int pause_ms);

/* Loses the shard with all that it hadn't committed, and starts another. The second is down for a
 * while, during which a test may tamper with its files, and has a note of a fault. */
void rig_crash(struct rig *rig);
void rig_kill(struct rig *rig);
void rig_restart(struct rig *rig, struct crash crash);
int64_t rig_sql(struct rig *rig, const char *query);

#define RUN_UNTIL(rig, condition)                                                                \
    for (int64_t deadline_ms = (rig)->now_ms + RIG_PATIENCE_MS; !(condition); rig_run(rig, 1)) { \
        if ((rig)->now_ms >= deadline_ms) {                                                      \
            fail_msg("never happened: %s", #condition);                                          \
        }                                                                                        \
    }

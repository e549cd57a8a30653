/* The real shard, matches, store and clients in one thread, on a simulated clock and links. */
#pragma once

#include "client/client.h"
#include "proto/link_simulator.h"
#include "shardd/lifecycle.h"
#include "shardd/room.h"
#include "tests/support/test.h"

enum {
    RIG_MAX_PEERS = 160,
    RIG_MAX_MATCHES = 32,
    RIG_PATIENCE_MS = 120000
};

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
    struct bell bell;
};

struct rig {
    struct host host;
    struct sink wire;
    int64_t now_ms;
    int64_t wall_offset_s;
    uint64_t random;

    struct shard *shard;
    struct store *store;
    struct database reader; /* a second connection, as an admin would have */
    struct library library;
    const char *assets; /* what a reload reads, if not the shipped ones */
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

void rig_set(struct rig *rig, const char *assignment);
void rig_run(struct rig *rig, int64_t ms);

/* An empty shard, with the same key and store. */
struct shard *rig_new_shard(struct rig *rig);

/* Hands everything over to a new shard, which takes this long. */
void rig_upgrade(struct rig *rig, int pause_ms);
int64_t rig_sql(struct rig *rig, const char *query);

/* Sends a line as the admin socket would get it, runs until it is answered, and returns the reply.
 */
json_t *rig_request(struct rig *rig, const char *line);

/* The same for words as they are typed. Returns the reply as JSON text. */
const char *rig_command(struct rig *rig, const char *typed);

/* A peer with a key and an address of its own, not yet connected. */
struct peer *rig_add(struct rig *rig, const char *name);

/* Dials afresh. A client that it had before is gone without a word, as after a crash. */
void peer_connect(struct peer *peer);

/* Connects, and returns how the login went. */
enum refusal peer_log_in(struct peer *peer);
void peer_quit(struct peer *peer);
void peer_set_faults(struct peer *peer, const char *faults);

/* Added and logged in. */
struct peer *rig_player(struct rig *rig, const char *name);

/* Sends a request, lets it take effect, and returns the refusal, if any. */
enum refusal peer_ask(struct peer *peer, enum message_type type, const void *body);
enum refusal peer_create(struct peer *peer, const char *room);
enum refusal peer_join(struct peer *peer, const char *room);
enum refusal peer_say(struct peer *peer, const char *text);
void peer_order(struct peer *peer, enum order_kind kind, int value);

/* Logs in `count` players named p0, p1 and so on, and gathers them in p0's room, "room". */
void rig_gather(struct rig *rig, struct peer **peers, int count);

/* Has the first start the match, and runs until all of them can give orders. */
void rig_start(struct rig *rig, struct peer **peers, int count);

/* The shard's own world of a player's match. */
struct world *peer_true_world(const struct peer *peer);
struct vehicle *peer_true_vehicle(const struct peer *peer);

/* Puts a mine of the killer's under the victim, and runs until that has told. */
void rig_sink(struct peer *killer, struct peer *victim);

#define RUN_UNTIL(rig, condition)                                                                \
    for (int64_t deadline_ms = (rig)->now_ms + RIG_PATIENCE_MS; !(condition); rig_run(rig, 1)) { \
        if ((rig)->now_ms >= deadline_ms) {                                                      \
            fail_msg("never happened: %s", #condition);                                          \
        }                                                                                        \
    }

/* The shard's record of a peer, or NULL. */
struct player *peer_player(const struct peer *peer);

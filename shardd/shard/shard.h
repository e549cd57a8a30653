/* The shard's state and its way of running, without an event loop: the host hands it datagrams and
 * the time, and it says when it next needs to run. All of it is owned by the main loop. */
#pragma once

#include "proto/chat.h"
#include "proto/transport/acceptor.h"
#include "room/catalog/catalog.h"
#include "room/match/match.h"
#include "shardd/records/backfill.h"
#include "shardd/common/counters.h"
#include "shardd/common/limits.h"
#include "shardd/history/replays.h"
#include "shardd/records/sanction.h"
#include "shardd/common/settings.h"
#include "shardd/store/store.h"

enum {
    SESSION_BUCKETS = 8192
};

struct invocation;

/* What the daemon, or a test, provides. */
struct host {
    struct sink *sink;

    /* Has the match ticked from now on. Returns a handle, or NULL if it can't. */
    void *(*run_match)(struct host *host, struct match *match, int number);
    void (*join_match)(struct host *host, void *runner);
    int64_t (*wall_s)(struct host *host);

    /* At the `port` setting, which it then sets to the one that it got. */
    bool (*open_port)(struct host *host, struct error *error);
    void (*close_port)(struct host *host);
    bool port_is_fixed;

    /* Moves the metrics to this address, or "off". The old one stays when it fails. */
    bool (*serve_metrics)(struct host *host, const char *address, struct error *error);

    /* Reads the settings and assets again, and changes nothing if either has a mistake. */
    bool (*reload)(struct host *host, struct error *error);

    /* Whether the database and the keys are still the files that it opened. May be NULL. */
    bool (*check_files)(struct host *host, struct error *trouble);

    /* Lets the store work for a moment, and returns the time. */
    int64_t (*await_store)(struct host *host);

    /* Replaces the daemon. It then concludes the command, unless the new binary is to answer. */
    void (*upgrade)(struct host *host, struct invocation *invocation);
};

enum shard_stage {
    SHARD_OPEN,
    SHARD_DRAINING, /* matches may finish, and only their players may log in */
    SHARD_STOPPING, /* matches are ending, and players are hearing why */
    SHARD_STOPPED,  /* the game port is closed */
};

/* The shard screen: everyone who is in no room. */
struct hall {
    TAILQ_HEAD(, player) players; /* in the order of their turns to be brought up to date */
    int player_count;
    int visits_left;
    int64_t visit_due_ms;
    uint32_t version;     /* of the room and player lists */
    uint32_t own_version; /* the same, not counting other shards */
    struct chat chat;
    struct allowance chat_allowance;
};

struct shard {
    struct host *host;
    struct settings settings;
    uint32_t settings_version;
    const struct catalog *catalog; /* the newest */
    struct edition *editions;      /* the catalogs from reloads that are still in use */
    bool has_old_catalogs;
    struct sanctions sanctions;
    struct counters counters;
    struct store *store;
    struct replays replays;
    struct backfill backfill;
    struct cluster *cluster; /* NULL for a shard on its own */
    bool keeps_outbox;
    struct queue mail; /* from the matches */
    int64_t now_ms;
    int64_t sweep_due_ms;

    enum shard_stage stage;
    int64_t stopping_since_ms;
    bool exits;                 /* once it has stopped */
    struct queue awaiting_stop; /* admin commands */

    uint8_t gateway_key[KEY_SIZE]; /* whoever holds it may vouch for players; set by the host */
    struct acceptor acceptor;
    struct allowance handshakes;
    struct allowance registrations;
    struct origins origins;

    /* The shard picks connection ids at random, so they spread evenly over the buckets. */
    LIST_HEAD(, session) buckets[SESSION_BUCKETS];
    TAILQ_HEAD(, session) sessions;
    TAILQ_HEAD(, session) busy_sessions; /* with something to send or to send again */
    int greeter_count;                   /* sessions without a player */
    int logins_pending;

    TAILQ_HEAD(player_list, player) players; /* newest first */
    struct index players_by_name;
    struct index players_by_account;
    int player_count; /* with those whose seat is held */
    int32_t last_player_id;

    TAILQ_HEAD(, room) rooms;
    TAILQ_HEAD(, room) busy_rooms; /* changed, or counting down */
    struct index rooms_by_name;
    int room_count;
    int match_count;
    int32_t last_room_id;

    struct hall hall;
    int64_t last_chat_id;
    int unsaved_rounds;
};

/* The catalog and the store must outlive it, and the store must not have started. */
struct shard *shard_new(struct host *host, const struct settings *settings,
                        const struct catalog *catalog, struct store *store,
                        const struct key_pair *key, struct error *error);

/* Once no match is running. */
void shard_free(struct shard *shard);

void shard_receive(struct shard *shard, struct datagram *datagram);

/* Only the first step of shard_advance(). */
void shard_read_queues(struct shard *shard);

/* Reads mail and finished jobs, does what is due, and returns when it next needs to. The host also
 * calls it after datagrams, and when `mail` or the store's finished queue wakes. */
int64_t shard_advance(struct shard *shard, int64_t now_ms);

/* After `settings` has been changed. */
void shard_note_settings(struct shard *shard);

void shard_describe(const struct shard *shard, struct shard_profile *profile);

/* A room whose match has not ticked for several seconds, or NULL. */
const struct room *shard_find_stuck_room(const struct shard *shard);

static inline int64_t shard_wall_s(const struct shard *shard)
{
    return shard->host->wall_s(shard->host);
}

/* The shards of the cluster and their rooms, as each last described itself. */
#pragma once

#include "base/name.h"
#include "proto/message.h"
#include "proto/transport/key.h"
#include "shardd/cluster/log/position.h"
#include "shardd/common/settings.h"

enum {
    SHARD_ID_SIZE = SIZE_OF_MEMBER(struct settings, shard_id),
    SHARD_ADDRESS_SIZE = SIZE_OF_MEMBER(struct move, address),
    /* Each shard reads every other's list, so lists are short. */
    MAX_SHARED_ROOMS = 256,
    /* A shard whose last heartbeat is older may be dead, so nobody is sent there. */
    HEALTHY_AGE_MS = 1000,
};

/* What the shard screen and quick play need to know of a room, here or elsewhere. */
struct shared_room {
    char folded[NAME_KEY_SIZE];
    struct room_listing listing;
    bool is_open;
    bool is_watchable;
    int appeal;       /* to its playlist; 0 for none */
    int64_t starts_s; /* its scheduled match, or 0: a countdown would go stale on the way */
};

struct shared_rooms {
    struct shared_room *all;
    int count;
};

struct shard_summary {
    uint8_t key[KEY_SIZE];
    uint8_t gateway_key[KEY_SIZE];
    uint8_t assets[KEY_SIZE]; /* equal for shards with the same files */
    int player_count;
    int program_count; /* of those */
    int room_count;
    bool admits_players;
    bool is_overloaded;
    bool has_expansion;
    bool takes_letters;     /* which the first release doesn't */
    uint32_t rooms_version; /* changes with its list of rooms */
};

struct remote_shard {
    char id[SHARD_ID_SIZE];
    char address[SHARD_ADDRESS_SIZE];
    struct shard_summary summary;
    int players_sent; /* from here since the last sync, and counted in the summary until the next */
    int64_t age_ms;   /* of its heartbeat, as of its last change; passing HEALTHY_AGE_MS is one */
    int64_t log_index; /* up to date only while it lacks entries */
    struct log_extent extent;
    bool takes_totals;  /* in place of rounds, which the first release doesn't */
    bool lacks_entries; /* which Redis no longer has */
    bool has_new_rooms; /* or else Redis left them out */
    struct shared_rooms rooms;
};

struct remote_shards {
    struct remote_shard *all;
    int count;
};

/* Each returns NULL if there is none. */
struct remote_shard *remote_shards_find(const struct remote_shards *shards, const char *id);
const struct remote_shard *remote_shards_find_room(const struct remote_shards *shards,
                                                   const char *folded);

/* Takes over the rooms of those that have changed. Returns whether any rooms may have. */
bool remote_shards_update(struct remote_shards *shards, struct remote_shards *changed,
                          bool are_all);

/* Leaves it empty. */
void remote_shards_free(struct remote_shards *shards);

/* What a player has to do with other people, for as long as they are on the shard. */
#pragma once

#include "base/buffer.h"
#include "room/lobby/lobby_state.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/records/circle.h"

enum {
    MAX_INVITATIONS_HELD = 4 /* a further one replaces the oldest */
};

struct invitation {
    char host[NAME_SIZE];
    char room[NAME_SIZE]; /* "" for one to the host's party */
    int64_t until_ms;
};

struct invitations {
    struct invitation *all; /* oldest first */
    int32_t count;
};

enum circle_state {
    CIRCLE_CURRENT,
    CIRCLE_BEING_READ,
    CIRCLE_TO_BE_READ_AGAIN, /* it has changed while it was being read */
};

struct company {
    struct social_circle circle;
    enum circle_state circle_state;
    struct invitations invitations;
    char reply_to[NAME_SIZE];

    /* The last lines that reached them, as records. See hearing.h. */
    struct buffer heard;
    int64_t last_heard_id;

    struct party *party; /* or NULL */
    struct party_tie tie;
    int followers; /* how many will come after them into a room */

    uint64_t published;           /* a hash of what the other shards were last told of them, or 0 */
    char moves_to[SHARD_ID_SIZE]; /* the shard that they have been sent to, or "" */
};

/* How long they have kept others waiting. */
struct idleness {
    int64_t total_ms;
    uint32_t orders; /* their match's count, when it was last looked at */
    enum {
        IDLE_UNWARNED,
        IDLE_WARNED,
        IDLE_DEPOSED /* they have lost a room by it, and not stirred since */
    } stage;
};

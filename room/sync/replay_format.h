/* What the journal writes and the clients read. docs/replays.md describes it. A file is the magic,
 * and then records as in proto/encoding/record.h. */
#pragma once

#include "proto/encoding/record.h"
#include "room/sim/order.h"
#include "room/sim/world_hash.h"

#define REPLAY_MAGIC "HULLDOWN REPLAY\n"

enum {
    /* A classic match is recorded as the first release did it, and can be played by that. */
    CLASSIC_REPLAY_VERSION = 1,
    REPLAY_VERSION = 2,
    REPLAY_MAGIC_SIZE = sizeof REPLAY_MAGIC - 1,
    REPLAY_FRAME_TICKS = 3, /* the most between two frames */
    REPLAY_ORDER_SIZE = 4,
};

/* The numbers are part of the format. */
enum replay_record {
    REPLAY_HEADER = 1,
    REPLAY_ASSET,    /* its name, a zero byte, and its text */
    REPLAY_START,    /* the first world, with the secret seed */
    REPLAY_TERRAIN,  /* of a round at sea */
    REPLAY_KEYFRAME, /* a byte of ticks since the last frame, and the difference from an empty world
                      */
    REPLAY_FRAME,    /* the same, from the last frame */
    REPLAY_ORDERS,   /* a byte of ticks since the last frame, and that tick's orders */
    REPLAY_CHECK,    /* at the last frame */
    REPLAY_MESSAGE,  /* of the protocol, at the last frame */
    REPLAY_NAME,     /* a player's index, and a slot of NAME_SIZE bytes that is blank once they are
                        forgotten */
    REPLAY_NEW_SIMULATION, /* an upgrade changed it, so the orders no longer give these frames */
    REPLAY_END,
    REPLAY_RESTART, /* after a crash: a whole world, from which the orders and their digest go on */
};

struct replay_header {
    int32_t version;
    int64_t started_s;
};

struct replay_check {
    uint64_t world_hash;
    uint64_t
        order_digest; /* of all so far, since an order that was refused leaves no other trace */
};

static inline int32_t replay_version_for(const struct game_options *options)
{
    return options->is_expanded ? REPLAY_VERSION : CLASSIC_REPLAY_VERSION;
}

static inline void replay_visit_header(struct codec *codec, void *record)
{
    struct replay_header *header = record;
    CODEC_ANY(codec, header->version);
    CODEC_ANY(codec, header->started_s);
}

static inline void replay_visit_check(struct codec *codec, void *record)
{
    struct replay_check *check = record;
    CODEC_ANY(codec, check->world_hash);
    CODEC_ANY(codec, check->order_digest);
}

static inline void replay_pack_order(const struct order *order, uint8_t bytes[REPLAY_ORDER_SIZE])
{
    bytes[0] = order->player;
    bytes[1] = order->kind;
    bytes[2] = (uint8_t)order->value;
    bytes[3] = (uint8_t)((uint16_t)order->value >> 8);
}

static inline struct order replay_unpack_order(const uint8_t bytes[REPLAY_ORDER_SIZE], int32_t tick)
{
    return (struct order){tick, (int16_t)(bytes[2] | bytes[3] << 8), bytes[1], bytes[0]};
}

static inline uint64_t replay_digest_order(uint64_t digest, const struct order *order)
{
    uint64_t packed = (uint64_t)order->tick << 32 | (uint64_t)(uint16_t)order->value << 16 |
                      (uint64_t)order->kind << 8 | order->player;
    return (digest ^ packed) * UINT64_C(0x100000001B3);
}

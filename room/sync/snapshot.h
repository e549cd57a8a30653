/* The stream of snapshots to one viewer. Each is a difference from the last that the viewer
 * acknowledged, so it carries every change since, and none needs to arrive.
 *
 * Both ends keep a few baselines in numbered slots, as they were sent, since a rewind rewrites the
 * world's own past. The sender says which slot to read and which to fill, and a snapshot is
 * acknowledged by the counter of the datagram that carried it. */
#pragma once

#include "proto/transport/connection.h"
#include "room/sim/world.h"

enum {
    BASELINE_SLOTS = 5,
    /* An older baseline isn't worth carrying forward, and a faulty shard can't ask for it. */
    MAX_CARRY_TICKS = 3 * TICKS_PER_S,
};

/* What a snapshot says about the viewer's own input. The counts wrap. */
struct receipt {
    uint16_t orders_taken;
    uint16_t orders_moved; /* taken too late for their own tick */
    bool has_clock;
    uint16_t clock_offset_ms; /* match time at an input's arrival, less the input's stamp */
};

struct baseline {
    struct world *view;
    int shot_capacity;
    struct receipt receipt;
    uint8_t
        ages[MAX_VEHICLES]; /* the sender's: ticks since each vehicle in it was last up to date */
    int64_t counter;        /* -1 while the slot is free */
};

struct snapshot_stream {
    struct baseline slots[BASELINE_SLOTS];
    player_index viewer;    /* the sender's */
    bool thins_far;         /* the sender's: far vehicles are brought up to date less often */
    int acknowledged;       /* the sender's: a slot, or -1 */
    int64_t newest_counter; /* the receiver's: of the last snapshot read */
    int64_t kept_counter;   /* the receiver's: of the last one kept, which it acknowledges */
};

void snapshot_stream_init(struct snapshot_stream *stream);
void snapshot_stream_destroy(struct snapshot_stream *stream);

/* Writes a snapshot for the datagram with this counter, and returns its size. Whatever has to
 * wait for a later one is changed in `view` to what the viewer will have. `scratch` is any world of
 * the same size. */
size_t snapshot_write(struct snapshot_stream *stream, int64_t counter, struct world *view,
                      const struct receipt *receipt, struct world *scratch,
                      uint8_t bytes[MAX_PAYLOAD]);
void snapshot_acknowledge(struct snapshot_stream *stream, uint16_t counter);

/* False for one that is out of date or makes no sense, and then `view` holds nothing of use. */
bool snapshot_read(struct snapshot_stream *stream, const struct payload *payload,
                   const struct ruleset *rules, struct world *view, struct receipt *receipt);

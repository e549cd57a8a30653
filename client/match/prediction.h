/* The world as it will be by the client's clock: the last snapshot, stepped forward with the orders
 * that it doesn't include yet. It is rebuilt from each snapshot, so no error outlives one.
 *
 * Where the shard's simulation has another version, nothing is stepped, and the picture is the
 * recent past between two snapshots. */
#pragma once

#include "client/match/interpolation.h"
#include "client/match/match_clock.h"
#include "room/sim/step.h"
#include "room/sync/input.h"
#include "room/sync/snapshot.h"

enum {
    MAX_PENDING_ORDERS = 128,
    HOLD_AFTER_MS = 500, /* without a snapshot, the picture stops */
    MOTION_HISTORY = 32,
};

struct prediction {
    struct arena arena;
    player_index player; /* for one who only watches: whom they follow, or NOBODY */
    bool only_watches;
    bool is_recorded;
    uint8_t epoch;
    struct match_clock clock;

    struct snapshot_stream stream;
    struct world *confirmed;
    struct world *incoming;
    struct receipt receipt;
    int snapshots;
    int64_t snapshot_ms;
    struct interpolation *interpolation; /* NULL while it predicts */
    int32_t ticks_behind;                /* from the picture to an order given now, if it doesn't */

    /* Orders that the shard hasn't taken, or has taken for a tick after the snapshot's. */
    struct order pending[MAX_PENDING_ORDERS];
    int pending_count;
    uint16_t first_sequence;
    bool has_unsent;
    int64_t sent_ms;

    /* Two neighbouring ticks, and how far between them the clock is. */
    struct world *before;
    struct world *after;
    double fraction;
    bool stale;

    struct event_list events; /* foreseen during the last update, and never before */
    int32_t events_tick;

    /* The own vehicle's recent past, which stands in while the shard still lacks a late order. */
    struct {
        int32_t tick;
        uint8_t life;
        struct motion motion;
    } history[MOTION_HISTORY];
};

void prediction_init(struct prediction *prediction, const struct arena *arena, player_index player,
                     uint8_t epoch);
void prediction_destroy(struct prediction *prediction);

/* Before the first snapshot. */
void prediction_fall_back(struct prediction *prediction);

static inline bool prediction_has_begun(const struct prediction *prediction)
{
    return prediction->clock.reports > 0 || prediction->is_recorded;
}

bool prediction_take_snapshot(struct prediction *prediction, const struct payload *payload,
                              int64_t now_ms);

/* For a replay, which brings its own frames and its own clock. */
void prediction_take_frame(struct prediction *prediction, const struct world *frame);
void prediction_show_recorded(struct prediction *prediction, double tick);

/* For the next tick by the clock. False if it can't be taken: too early, or far too many wait. */
bool prediction_order(struct prediction *prediction, enum order_kind kind, int32_t value,
                      int64_t now_ms);

/* Brings `before`, `after` and `fraction` up to now. */
void prediction_update(struct prediction *prediction, int64_t now_ms);

/* Steps afresh to the tick that it was at, so that a caller can see what a snapshot changed. */
void prediction_revise(struct prediction *prediction);

/* Whether it is sending orders again until they are acknowledged. */
bool prediction_repeats(const struct prediction *prediction, const struct link_meter *meter);
int64_t prediction_input_due_ms(const struct prediction *prediction,
                                const struct link_meter *meter);
size_t prediction_write_input(struct prediction *prediction, int64_t now_ms,
                              uint8_t bytes[MAX_PAYLOAD]);

/* The player's vehicle in `after`, or NULL. `seat` may be NULL. */
const struct vehicle *prediction_own_vehicle(const struct prediction *prediction, int *seat);

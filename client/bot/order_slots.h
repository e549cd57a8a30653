/* A program's orders on their way to the prediction. There is a slot for each control, in which a
 * newer order replaces one that still waits, so that a flood never delays the newest. */
#pragma once

#include "client/match/prediction.h"

/* Waiting orders are given in this order. */
enum control {
    CONTROL_SPEED,
    CONTROL_STEERING,
    CONTROL_TURRET,
    CONTROL_MARK,
    CONTROL_WAYPOINT,
    /* What these do depends on those before them, so in play they are never replaced. */
    CONTROL_SELECT,
    CONTROL_LOAD,
    CONTROL_TRIGGER,
    CONTROL_COUNT
};

struct order_slot {
    bool is_filled;
    enum order_kind kind;
    int32_t value;
};

/* A zeroed one is empty. */
struct order_slots {
    struct order_slot slots[CONTROL_COUNT];
    int32_t given_tick;
};

void order_slots_put(struct order_slots *orders, enum order_kind kind, int32_t value);

/* Gives what waits, once the seat can act on it and the shard has kept up. */
void order_slots_flush(struct order_slots *orders, struct prediction *prediction, int64_t now_ms);

/* Whether there is an order in the slot of this control or a later one. */
bool order_slots_wait_from(const struct order_slots *orders, enum control first);

/* False in a countdown, in a wreck, and just after a change of seats. */
bool order_slots_can_act(const struct prediction *prediction);

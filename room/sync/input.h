/* What a client sends during a match: every order not yet acknowledged, oldest first. */
#pragma once

#include "proto/transport/connection.h"
#include "room/sim/order.h"

enum {
    MAX_INPUT_ORDERS = 48,
    MAX_EARLY_TICKS = TICKS_PER_S / 2, /* an order for a later tick is moved back to this */
};

struct input {
    uint8_t epoch;     /* from MATCH_BEGIN, so that input for an earlier match is ignored */
    uint16_t stamp_ms; /* the client's own steady clock */
    bool acknowledges;
    uint16_t snapshot;
    uint16_t first_sequence;
    int order_count;
    struct order orders[MAX_INPUT_ORDERS]; /* with ticks that never fall */
};

size_t input_write(const struct input *input, uint8_t bytes[MAX_PAYLOAD]);

/* Ticks are sent by their low bits, and taken to be near `tick`. */
bool input_read(struct input *input, const struct payload *payload, int32_t tick);

/* Match time, which runs from tick 0. */
static inline int64_t tick_to_ms(int64_t tick)
{
    return tick * 1000 / TICKS_PER_S;
}

/* Rounded up. */
static inline int32_t ms_to_ticks(int32_t ms)
{
    return (ms * TICKS_PER_S + 999) / 1000;
}

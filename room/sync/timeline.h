/* The authoritative world with its recent past and a calendar of orders. An order that arrives late
 * goes in at its own tick, and the next advance runs forward again from there.
 *
 * A tick is closed once it is too old to rewind to, or once something final has happened: a death
 * or the end of a round. Only the events of closed ticks are reported. Owned by the match thread.
 */
#pragma once

#include "room/sim/step.h"

struct timeline {
    /* Called for each event as its tick closes, with the world at that tick. */
    void (*on_event)(struct timeline *timeline, const struct event *event,
                     const struct world *world);

    /* If set, called before those, with each tick as it closes. */
    void (*on_close)(struct timeline *timeline, const struct world *world,
                     const struct order *orders, int order_count);

    struct arena arena;
    int32_t tick;
    int32_t closed_tick;
    int32_t first_stale_tick; /* where the next advance starts */

    /* Of the last advance. */
    vehicle_set surprises;

    int rewind_ticks;
    size_t world_size;
    uint8_t *worlds; /* the last rewind_ticks + 1, as a ring */

    struct order *calendar; /* those of open ticks, by tick and then by arrival */
    int order_count;
    int order_capacity;
    int orders_per_player;
    uint8_t open_orders[MAX_PLAYERS];

    struct event_list events; /* those of open ticks */
};

/* The caller then fills in the first world, at timeline_now(). */
void timeline_init(struct timeline *timeline, const struct arena *arena, int player_count,
                   int rewind_ticks);
void timeline_destroy(struct timeline *timeline);

struct world *timeline_now(const struct timeline *timeline);

/* The world of the last closed tick. */
struct world *timeline_closed(const struct timeline *timeline);

/* For a new timeline that goes on from another. The caller then fills in the world. */
void timeline_skip_to(struct timeline *timeline, int32_t tick);

/* Whether this player's share of the calendar has room for another order. */
bool timeline_has_room(const struct timeline *timeline, player_index player);

/* Of the first order that is still to act, or INT32_MAX. */
int32_t timeline_next_order_tick(const struct timeline *timeline);

/* Enters an order at its own tick or else the earliest open one, and returns which. */
int32_t timeline_add(struct timeline *timeline, struct order order);

void timeline_advance(struct timeline *timeline);

/* Makes everything up to now final. */
void timeline_close(struct timeline *timeline);

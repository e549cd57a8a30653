#include "room/sync/timeline.h"

#include <string.h>

#include "base/macros.h"
#include "base/memory.h"

enum {
    /* Each player may have two orders a tick in the open ticks, and this many besides. */
    SPARE_ORDERS = 16,
    /* The match's own orders, which can't be refused: a departure and a boarding, say. */
    RESERVED_ORDERS = 4,
    OPEN_EVENTS_PER_VEHICLE = 8,
};

static struct world *world_at(const struct timeline *timeline, int32_t tick)
{
    return (struct world *)(timeline->worlds +
                            (size_t)(tick % (timeline->rewind_ticks + 1)) * timeline->world_size);
}

struct world *timeline_now(const struct timeline *timeline)
{
    return world_at(timeline, timeline->tick);
}

struct world *timeline_closed(const struct timeline *timeline)
{
    return world_at(timeline, timeline->closed_tick);
}

void timeline_init(struct timeline *timeline, const struct arena *arena, int player_count,
                   int rewind_ticks)
{
    int vehicles = arena->options.vehicle_count;
    int events = event_limit_per_step(vehicles) + OPEN_EVENTS_PER_VEHICLE * vehicles;
    *timeline = (struct timeline){
        .arena = *arena,
        .first_stale_tick = 1,
        .rewind_ticks = rewind_ticks,
        .world_size = world_size(vehicles),
        .orders_per_player = 2 * rewind_ticks + SPARE_ORDERS,
    };

    timeline->order_capacity = player_count * (timeline->orders_per_player + RESERVED_ORDERS);
    timeline->worlds = memory_new((size_t)rewind_ticks + 1, timeline->world_size);
    timeline->calendar = memory_new((size_t)timeline->order_capacity, sizeof(struct order));
    /* Not zeroed, so that the pages which only the worst tick would reach take no memory. */
    timeline->events.events = memory_resize(NULL, (size_t)events * sizeof(struct event));
    world_init(timeline_now(timeline), &arena->options);
}

void timeline_destroy(struct timeline *timeline)
{
    free(timeline->worlds);
    free(timeline->calendar);
    free(timeline->events.events);
}

bool timeline_has_room(const struct timeline *timeline, player_index player)
{
    return timeline->open_orders[player] < timeline->orders_per_player;
}

/* Where the orders after a tick begin. */
static int orders_after(const struct timeline *timeline, int32_t tick)
{
    int index = timeline->order_count;
    while (index > 0 && timeline->calendar[index - 1].tick > tick) {
        index--;
    }
    return index;
}

int32_t timeline_next_order_tick(const struct timeline *timeline)
{
    int index = orders_after(timeline, timeline->tick);
    return index < timeline->order_count ? timeline->calendar[index].tick : INT32_MAX;
}

int32_t timeline_add(struct timeline *timeline, struct order order)
{
    if (timeline->order_count == timeline->order_capacity) {
        timeline->order_capacity *= 2;
        timeline->calendar =
            memory_resize(timeline->calendar, (size_t)timeline->order_capacity * sizeof order);
    }

    order.tick = MAX(order.tick, timeline->closed_tick + 1);
    int index = orders_after(timeline, order.tick);
    memmove(&timeline->calendar[index + 1], &timeline->calendar[index],
            (size_t)(timeline->order_count - index) * sizeof order);
    timeline->calendar[index] = order;
    timeline->order_count++;
    timeline->open_orders[order.player]++;
    timeline->first_stale_tick = MIN(timeline->first_stale_tick, order.tick);
    return order.tick;
}

static void close_through(struct timeline *timeline, int32_t tick)
{
    if (tick <= timeline->closed_tick) {
        return;
    }
    for (int32_t closing = timeline->closed_tick + 1; closing <= tick && timeline->on_close != NULL;
         closing++) {
        int first = orders_after(timeline, closing - 1);
        timeline->on_close(timeline, world_at(timeline, closing), timeline->calendar + first,
                           orders_after(timeline, closing) - first);
    }
    timeline->closed_tick = tick;

    int spent = orders_after(timeline, tick);
    for (int i = 0; i < spent; i++) {
        timeline->open_orders[timeline->calendar[i].player]--;
    }
    timeline->order_count -= spent;
    memmove(timeline->calendar, timeline->calendar + spent,
            (size_t)timeline->order_count * sizeof(struct order));

    struct event_list *list = &timeline->events;
    int reported = 0;
    for (; reported < list->count && list->events[reported].tick <= tick; reported++) {
        timeline->on_event(timeline, &list->events[reported],
                           world_at(timeline, list->events[reported].tick));
    }
    list->count -= reported;
    memmove(list->events, list->events + reported, (size_t)list->count * sizeof(struct event));
}

static void run_tick(struct timeline *timeline, int32_t tick)
{
    struct world *world = world_at(timeline, tick);
    if (timeline->rewind_ticks > 0) {
        world_copy(world, world_at(timeline, tick - 1));
    }

    int first_event = timeline->events.count;
    int first_order = orders_after(timeline, tick - 1);
    struct step step = {.world = world, .arena = &timeline->arena, .events = &timeline->events};
    step_run(&step, timeline->calendar + first_order, orders_after(timeline, tick) - first_order);
    timeline->surprises |= step.surprises;

    /* Closing early also keeps room in the list for the next step's events. */
    bool final = timeline->events.count > OPEN_EVENTS_PER_VEHICLE * world->vehicle_count;
    for (int i = first_event; i < timeline->events.count; i++) {
        enum event_kind kind = timeline->events.events[i].kind;
        if (kind == EVENT_DESTROYED || kind == EVENT_ROUND_OVER) {
            final = true;
        }
    }
    close_through(timeline, final ? tick : tick - timeline->rewind_ticks);
}

static void run_through(struct timeline *timeline, int32_t last_tick)
{
    struct event_list *list = &timeline->events;
    while (list->count > 0 && list->events[list->count - 1].tick >= timeline->first_stale_tick) {
        list->count--;
    }

    /* An event's handler may add orders, which then fall after the tick that closed. */
    while (timeline->first_stale_tick <= last_tick) {
        run_tick(timeline, timeline->first_stale_tick++);
    }
}

void timeline_advance(struct timeline *timeline)
{
    timeline->surprises = 0;
    run_through(timeline, ++timeline->tick);
}

void timeline_close(struct timeline *timeline)
{
    run_through(timeline, timeline->tick);
    close_through(timeline, timeline->tick);
}

void timeline_skip_to(struct timeline *timeline, int32_t tick)
{
    timeline->tick = tick;
    timeline->closed_tick = tick;
    timeline->first_stale_tick = tick + 1;
    world_init(timeline_now(timeline), &timeline->arena.options);
}

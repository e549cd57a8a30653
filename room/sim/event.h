/* What happened during a step, for scores, messages and effects. The world never reads them. */
#pragma once

#include "room/sim/world.h"

enum event_kind {
    EVENT_FIRED,      /* `actor` launched `weapon` */
    EVENT_BURST,      /* `weapon` ended, on whatever it met */
    EVENT_HIT,        /* `actor` hit `victim` with `weapon` */
    EVENT_DESTROYED,  /* `victim` was lost to `cause` */
    EVENT_ROUND_OVER, /* with `winners` */
};

enum cause {
    CAUSE_WEAPON,
    CAUSE_AGROUND,
    CAUSE_COLLISION,
    CAUSE_VOLCANO
};

struct event {
    int32_t tick;
    struct point at;
    vehicle_set winners;
    uint8_t kind;
    vehicle_index actor;
    vehicle_index victim;
    weapon_id weapon;
    player_index player; /* who fired, for EVENT_FIRED */
    uint8_t cause;
    bool scores; /* the victim was the actor's enemy */
};

/* A step appends to it, and needs room for event_limit_per_step() more. */
struct event_list {
    struct event *events;
    int count;
};

static inline int event_limit_per_step(int vehicle_count)
{
    /* Each mount may fire and scuttle a shot; each shot may burst and hit; each vehicle may sink.
     */
    return vehicle_count * (2 * MAX_MOUNTS + 2 * (SHOTS_PER_VEHICLE + MAX_MOUNTS) + 1) + 1;
}

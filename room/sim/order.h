/* Orders are the only way into the world. Those for speed and steering stand until changed. */
#pragma once

#include "room/sim/step_state.h"

/* The numbers are part of the wire protocol. */
enum order_kind {
    ORDER_SPEED,    /* reach this speed */
    ORDER_THROTTLE, /* 1 or -1: keep speeding up or slowing down; 0: hold the present speed */
    ORDER_HEADING,  /* come to this heading */
    ORDER_RUDDER,   /* 1 or -1: keep turning right or left; 0: hold the present heading */
    ORDER_SELECT,   /* one of the seat's mounts */
    ORDER_LOAD,     /* one of the selected mount's weapons */
    ORDER_FIRE,     /* turned by this angle, as far as the mount has slack */
    ORDER_BEARING,  /* bring the seat's turret to this bearing */
    ORDER_TRAVERSE, /* as ORDER_RUDDER, for the turret */
    ORDER_MARK,     /* this enemy vehicle, if the crew can see it */
    ORDER_HOP,      /* to this seat, if it is empty */
    ORDER_SWIVEL,   /* bring the turret to this angle from the hull, and have it follow the hull */
    ORDER_WAYPOINT, /* name this place to the side */
    ORDER_CALL,     /* the selected mount's weapon onto this place */
    ORDER_PLAYER_KINDS = 16,

    /* Only the match gives these. */
    ORDER_LEAVE = ORDER_PLAYER_KINDS,
    ORDER_BOARD,    /* take the seat `vehicle * MAX_SEATS + seat`, in place of whoever has it */
    ORDER_SWAP,     /* seats with this crew-mate, who has agreed */
    ORDER_CALL_OFF, /* the round, which ends after this many ticks */
    ORDER_RELIEVE,  /* this player, wherever they sit */
    ORDER_CLIMB,    /* into this vehicle's first free seat */
    ORDER_LAST_KIND = ORDER_CLIMB,
};

struct order {
    int32_t tick; /* it acts in the step that makes this tick */
    int16_t value;
    uint8_t kind;
    player_index player;
};

static inline bool order_is_for_helm(enum order_kind kind)
{
    return kind <= ORDER_RUDDER;
}

enum {
    PLACE_STEPS = 256
};

/* A place on the map as an order's value: which of 256 columns, times 256, plus which row. */
static inline int16_t order_place_of(const struct terrain *terrain, struct point at)
{
    int32_t column = int_clamp(at.x / (terrain->size.x / PLACE_STEPS), 0, PLACE_STEPS - 1);
    int32_t row = int_clamp(at.y / (terrain->size.y / PLACE_STEPS), 0, PLACE_STEPS - 1);
    return (int16_t)(uint16_t)(column * PLACE_STEPS + row);
}

static inline struct point order_point_of(const struct terrain *terrain, int16_t place)
{
    int32_t column = (uint16_t)place / PLACE_STEPS;
    int32_t row = (uint16_t)place % PLACE_STEPS;
    return (struct point){terrain->size.x / PLACE_STEPS * (2 * column + 1) / 2,
                          terrain->size.y / PLACE_STEPS * (2 * row + 1) / 2};
}

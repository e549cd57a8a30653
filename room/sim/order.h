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
    ORDER_FIRE,
    ORDER_BEARING,  /* bring the seat's turret to this bearing */
    ORDER_TRAVERSE, /* as ORDER_RUDDER, for the turret */
    ORDER_MARK,     /* this enemy vehicle, if the crew can see it */
    ORDER_HOP,      /* to this seat, if it is empty */
    ORDER_PLAYER_KINDS = 16,

    /* Only the match gives these. */
    ORDER_LEAVE = ORDER_PLAYER_KINDS,
    ORDER_BOARD, /* take the seat `vehicle * MAX_SEATS + seat`, in place of whoever has it */
    ORDER_SWAP,  /* seats with this crew-mate, who has agreed */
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

/* Drops an order that the player's seat can't give at this moment. */
void order_apply(struct step *step, const struct order *order);

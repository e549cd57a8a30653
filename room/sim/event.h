/* What happened during a step, for scores, messages and effects. The world never reads them. */
#pragma once

#include "room/sim/world.h"

enum event_kind {
    EVENT_FIRED,      /* `actor` launched `weapon` */
    EVENT_BURST,      /* `weapon` ended, on whatever it met */
    EVENT_HIT,        /* `actor` hit `victim` with `weapon` */
    EVENT_DESTROYED,  /* `victim` was lost to `cause` */
    EVENT_ROUND_OVER, /* with `outcome` */
    EVENT_ZONE_TAKEN, /* `zone`, by the vehicles in `takers` */
};

enum cause {
    CAUSE_WEAPON,
    CAUSE_AGROUND,
    CAUSE_COLLISION,
    CAUSE_VOLCANO
};

enum {
    NO_SIDE = -1,
    BLAST_REPORTS_PER_VEHICLE = 2 /* in a step; further hits by blasts count but aren't told */
};

struct outcome {
    vehicle_set winners;
    int16_t winning_side; /* with teams, or NO_SIDE */
    int16_t side_scores[TEAM_SIDES];
};

/* What a weapon did to a hull. */
struct impact {
    int16_t damage;
    int16_t heading; /* in which it was going */
    bool bounced;    /* armour stopped at least half of it */
};

struct event {
    int32_t tick;
    struct point at;
    union {
        struct outcome outcome;
        struct impact impact; /* of a hit */
        struct {
            vehicle_set takers;
            uint8_t zone;
        };
    };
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
    /* Each mount may fire and scuttle a shot, each shot burst and hit, and each vehicle sink. */
    int for_each = 2 * MAX_MOUNTS + 2 * (SHOTS_PER_VEHICLE + MAX_MOUNTS) + 1;
    return vehicle_count * (for_each + BLAST_REPORTS_PER_VEHICLE) + ZONES + 1;
}

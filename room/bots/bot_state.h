/* What a bot remembers from one thought to the next. */
#pragma once

#include "room/sim/order.h"

/* The numbers are part of the wire protocol. */
enum bot_skill {
    BOT_EASY,
    BOT_NORMAL,
    BOT_HARD,
    BOT_SKILL_COUNT
};

enum {
    BOT_MAX_ORDERS = 8,
    BOT_WAY_POINTS = 10
};

struct bot {
    player_index player;
    enum bot_skill skill;
    uint64_t random;
    int32_t next_thought_tick;
    vehicle_set spares; /* newcomers' vehicles, with which it is gentle */

    /* Drawn afresh every few seconds, so that no two bots move alike. */
    int32_t next_variation_tick;
    int32_t aim_error;
    int32_t flank; /* how far off the straight line it approaches */

    /* Where it makes for while it sees no enemy, and on land the next few waypoints. */
    bool has_goal;
    struct point goal;
    struct point way[BOT_WAY_POINTS];
    int way_count;
    int32_t next_route_tick;
    int32_t saw_enemy_tick;
    int zone; /* that it makes for, in Conquest */

    /* Where it has been since when, and how it gets away if that is too long. */
    struct point anchor;
    int32_t anchor_tick;
    int32_t escape_heading;
    int32_t unstuck_tick; /* it keeps to that until then */
    int failed_escapes;   /* in a row */

    /* What its crew has called out. */
    enum bot_command movement;
    int32_t movement_ends_tick;
    bool holds_fire;
};

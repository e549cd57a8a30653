#include "room/bots/thought.h"

#include <stdlib.h>

enum {
    LINE_CLEARANCE = 6 * UNIT
};

enum bot_command thought_movement(const struct thought *thought)
{
    return thought->view->tick < thought->bot->movement_ends_tick ? thought->bot->movement
                                                                  : BOT_COMMAND_NONE;
}

void thought_order(struct thought *thought, enum order_kind kind, int32_t value)
{
    if (thought->order_count < BOT_MAX_ORDERS) {
        thought->orders[thought->order_count++] = (struct order){
            thought->view->tick + 1, (int16_t)value, (uint8_t)kind, thought->bot->player};
    }
}

void thought_steer(struct thought *thought, int32_t slack, int32_t heading, int32_t speed)
{
    const struct motion *own = &thought->own->motion;
    if (own->rudder != 0 || abs(angle_between(own->heading_goal, heading)) > slack) {
        thought_order(thought, ORDER_HEADING, angle_wrap(heading));
    }
    if (own->speed_goal != speed) {
        thought_order(thought, ORDER_SPEED, speed);
    }
}

bool thought_is_enemy(const struct thought *thought, const struct vehicle *vehicle)
{
    return vehicle->state == VEHICLE_ALIVE && vehicle->side != thought->own->side;
}

bool thought_line_is_clear(const struct thought *thought, struct point from, struct point to)
{
    return terrain_sweep(&thought->arena->terrain, &(struct sweep){from, to, LINE_CLEARANCE}) ==
           SWEEP_MISS;
}

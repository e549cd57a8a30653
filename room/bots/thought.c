#include "room/bots/thought.h"

#include <stdlib.h>

enum {
    LINE_CLEARANCE = 6 * UNIT,
    ELBOW_ROOM = 100 * UNIT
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

bool thought_has_arrived(const struct thought *thought)
{
    struct circle errand = thought->errand;
    struct point at = thought->own->motion.at;
    int32_t distance = point_distance(at, errand.centre);
    if (!thought_has_errand(thought) || distance > errand.radius * 9 / 10) {
        return false;
    }

    for (int i = 0; i < thought->view->vehicle_count; i++) {
        const struct vehicle *other = &thought->view->vehicles[i];
        if (i != thought->vehicle && other->state == VEHICLE_ALIVE &&
            point_within(at, other->motion.at, ELBOW_ROOM) &&
            (other->side != thought->own->side ||
             point_within(other->motion.at, errand.centre, distance))) {
            return true;
        }
    }
    return distance < errand.radius / 2;
}

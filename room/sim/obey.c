#include "room/sim/obey.h"

#include "room/sim/round.h"
#include "room/sim/shot.h"
#include "room/sim/sight.h"
#include "room/sim/station.h"
#include "room/sim/vehicle.h"

/* Returns whether the order was a valid one for the helm. */
static bool steer(struct motion *motion, const struct preset *preset, const struct order *order)
{
    int32_t astern = -preset_astern_speed(preset);
    int32_t way = int_clamp(order->value, -1, 1);

    switch (order->kind) {
    case ORDER_SPEED:
        motion->speed_goal = (int16_t)int_clamp(order->value, astern, preset->top_speed);
        return true;
    case ORDER_THROTTLE:
        motion->speed_goal = (int16_t)(way > 0 ? preset->top_speed : astern);
        if (way == 0) {
            motion->speed_goal = motion->speed;
        }
        return true;
    case ORDER_HEADING:
        motion->heading_goal = (int16_t)angle_wrap(order->value);
        motion->rudder = 0;
        return true;
    case ORDER_RUDDER:
        motion->heading_goal = motion->heading;
        motion->rudder = (int8_t)way;
        return true;
    default:
        return false;
    }
}

static bool mark(struct step *step, struct vehicle *vehicle, const struct order *order)
{
    const struct world *world = step->world;
    if (order->kind != ORDER_MARK || order->value < 0 || order->value >= world->vehicle_count) {
        return false;
    }

    const struct vehicle *enemy = &world->vehicles[order->value];
    if (enemy->state != VEHICLE_ALIVE || enemy->side == vehicle->side ||
        !sight_sees(step->arena, world, vehicle, enemy->motion.at)) {
        return false;
    }

    vehicle->mark = (vehicle_index)order->value;
    vehicle->mark_ends_tick = world->tick + step->arena->rules->modes.mark_time;
    return true;
}

static bool name_waypoint(const struct step *step, struct vehicle *vehicle,
                          const struct order *order)
{
    if (order->kind != ORDER_WAYPOINT || !step->world->is_expanded) {
        return false;
    }

    vehicle->waypoint = order->value;
    vehicle->waypoint_ends_tick = step->world->tick + step->arena->rules->expansion.waypoint_time;
    return true;
}

/* Whoever lets go of a helm or a turret leaves it steady, and not turning for ever. */
static void change_seats(struct step *step, int index, int from, int to)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    const struct preset *preset = arena_preset(step->arena, vehicle);
    player_index mover = vehicle->seats[from].player;
    vehicle->seats[from].player = vehicle->seats[to].player;
    vehicle->seats[to].player = mover;
    step->surprises |= vehicle_bit(index);

    const int both[] = {from, to};
    for (int i = 0; i < 2; i++) {
        struct seat *seat = &vehicle->seats[both[i]];
        seat->ready_tick = step->world->tick + step->arena->rules->modes.seat_change;
        if (seat->traverse != 0) {
            station_steady(vehicle, both[i]);
        }
        if (preset->seats[both[i]].drives && vehicle->motion.rudder != 0) {
            steer(&vehicle->motion, preset, &(struct order){.kind = ORDER_RUDDER});
        }
    }
}

static void move_seat(struct step *step, int index, int seat, const struct order *order)
{
    const struct vehicle *vehicle = &step->world->vehicles[index];
    for (int to = 0; to < arena_preset(step->arena, vehicle)->seat_count; to++) {
        player_index holder = vehicle->seats[to].player;
        if (order->kind == ORDER_HOP ? to == order->value && holder == NOBODY
                                     : holder == order->value) {
            change_seats(step, index, seat, to);
            return;
        }
    }
}

/* A vehicle that loses its whole crew leaves the match, with whatever it had in the water. */
static void leave(struct step *step, int index, int seat_index)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    vehicle->seats[seat_index].player = NOBODY;
    step->surprises |= vehicle_bit(index);

    if (!vehicle_has_crew(vehicle)) {
        vehicle->state = VEHICLE_ABSENT;
        shot_remove_owned(step->world, index);
    }
}

static void board(struct step *step, int index, int seat, player_index player)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    vehicle->seats[seat].player = player;
    step->surprises |= vehicle_bit(index);

    if (vehicle->state == VEHICLE_ABSENT) {
        round_admit(step->world, step->arena, index);
    }
}

static void climb(struct step *step, int index, player_index player)
{
    const struct vehicle *vehicle = &step->world->vehicles[index];
    for (int seat = 0; seat < arena_preset(step->arena, vehicle)->seat_count; seat++) {
        if (vehicle->seats[seat].player == NOBODY) {
            board(step, index, seat, player);
            return;
        }
    }
}

/* A team keeps the vehicle's frags, but nobody wins alone with another's. */
static void relieve(struct step *step, const struct order *order)
{
    int index;
    int seat;
    if (world_find_seat(step->world, (player_index)order->value, &index, &seat)) {
        board(step, index, seat, order->player);
        if (!step->arena->options.teams) {
            step->world->vehicles[index].frags = 0;
        }
    }
}

/* Returns whether it was one of those that need no seat. */
static bool obey_match(struct step *step, const struct order *order)
{
    switch (order->kind) {
    case ORDER_BOARD:
        board(step, order->value / MAX_SEATS, order->value % MAX_SEATS, order->player);
        return true;
    case ORDER_CLIMB:
        climb(step, int_clamp(order->value, 0, step->world->vehicle_count - 1), order->player);
        return true;
    case ORDER_RELIEVE:
        relieve(step, order);
        return true;
    case ORDER_CALL_OFF:
        round_call_off(step->world, order->value);
        step->surprises = UINT32_MAX;
        return true;
    default:
        return false;
    }
}

void obey_order(struct step *step, const struct order *order)
{
    struct world *world = step->world;
    int index;
    int seat;
    if (obey_match(step, order) || !world_find_seat(world, order->player, &index, &seat)) {
        return;
    }
    if (order->kind == ORDER_LEAVE) {
        leave(step, index, seat);
        return;
    }

    if (order->kind == ORDER_HOP || order->kind == ORDER_SWAP) {
        move_seat(step, index, seat, order);
        return;
    }

    struct vehicle *vehicle = &world->vehicles[index];
    if (vehicle->state != VEHICLE_ALIVE || world->tick < vehicle->seats[seat].ready_tick ||
        world->phase == PHASE_FREEZE || world->phase == PHASE_OVER) {
        return;
    }

    const struct preset *preset = arena_preset(step->arena, vehicle);
    const struct seat_design *design = &preset->seats[seat];
    if ((design->drives && steer(&vehicle->motion, preset, order)) ||
        (design->marks && (mark(step, vehicle, order) || name_waypoint(step, vehicle, order)))) {
        step->surprises |= vehicle_bit(index);
    } else {
        station_obey(step, index, seat, order);
    }
}

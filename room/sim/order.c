#include "room/sim/order.h"

#include "room/sim/round.h"
#include "room/sim/shot.h"
#include "room/sim/sight.h"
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

static bool aim(struct seat *seat, const struct order *order)
{
    if (order->kind == ORDER_BEARING) {
        seat->bearing_goal = (int16_t)angle_wrap(order->value);
        seat->traverse = 0;
    } else if (order->kind == ORDER_TRAVERSE) {
        seat->bearing_goal = seat->bearing;
        seat->traverse = (int8_t)int_clamp(order->value, -1, 1);
    }
    return order->kind == ORDER_BEARING || order->kind == ORDER_TRAVERSE;
}

static bool mark(struct step *step, struct vehicle *vehicle, const struct order *order)
{
    const struct world *world = step->world;
    if (order->kind != ORDER_MARK || order->value < 0 || order->value >= world->vehicle_count) {
        return false;
    }

    const struct vehicle *enemy = &world->vehicles[order->value];
    if (enemy->state != VEHICLE_ALIVE || enemy->side == vehicle->side ||
        !sight_reaches(step->arena, vehicle, enemy->motion.at)) {
        return false;
    }

    vehicle->mark = (vehicle_index)order->value;
    vehicle->mark_ends_tick = world->tick + step->arena->rules->modes.mark_time;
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
            aim(seat, &(struct order){.kind = ORDER_TRAVERSE});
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

static void handle_weapons(struct step *step, int index, int seat_index, const struct order *order)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    const struct preset *preset = arena_preset(step->arena, vehicle);
    const struct seat_design *design = &preset->seats[seat_index];
    struct seat *seat = &vehicle->seats[seat_index];
    if (seat->selected >= design->mount_count) {
        return;
    }

    int32_t tick = step->world->tick;
    int mount_index = design->mounts[seat->selected];
    struct mount *mount = &vehicle->mounts[mount_index];
    int value = order->value;

    if (order->kind == ORDER_SELECT && value >= 0 && value < design->mount_count &&
        value != seat->selected) {
        if (!mount_is_ready(mount, tick) && !preset->mounts[mount_index].reloads) {
            mount->weapon = WEAPON_NONE;
        }
        seat->selected = (uint8_t)value;
    } else if (order->kind == ORDER_LOAD && value >= 0 && value < WEAPONS_PER_MOUNT) {
        weapon_id weapon = preset->mounts[mount_index].weapons[value];
        if (weapon != WEAPON_NONE && weapon != mount->weapon) {
            mount->weapon = weapon;
            mount->ready_tick = tick + step->arena->rules->weapons[weapon].load_time;
        }
    } else if (order->kind == ORDER_FIRE && mount_is_ready(mount, tick)) {
        shot_launch(step, index, mount_index, order->player);
        mount->ready_tick = preset->mounts[mount_index].reloads
                                ? tick + step->arena->rules->weapons[mount->weapon].load_time
                                : mount->ready_tick;
        mount->weapon = preset->mounts[mount_index].reloads ? mount->weapon : WEAPON_NONE;
        step->surprises |= vehicle_bit(index);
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

static void board(struct step *step, const struct order *order)
{
    int index = order->value / MAX_SEATS;
    struct vehicle *vehicle = &step->world->vehicles[index];
    vehicle->seats[order->value % MAX_SEATS].player = order->player;
    step->surprises |= vehicle_bit(index);

    if (vehicle->state == VEHICLE_ABSENT) {
        round_admit(step->world, step->arena, index);
    }
}

void order_apply(struct step *step, const struct order *order)
{
    struct world *world = step->world;
    int index;
    int seat;
    if (order->kind == ORDER_BOARD) {
        board(step, order);
        return;
    }
    if (!world_find_seat(world, order->player, &index, &seat)) {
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
        (design->traverse > 0 && aim(&vehicle->seats[seat], order)) ||
        (design->marks && mark(step, vehicle, order))) {
        step->surprises |= vehicle_bit(index);
    } else {
        handle_weapons(step, index, seat, order);
    }
}

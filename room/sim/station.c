#include "room/sim/station.h"

#include "room/sim/shot.h"

int32_t station_load_ticks(const struct arena *arena, const struct vehicle *vehicle, int seat,
                           const struct weapon *weapon)
{
    int32_t ticks = options_load_ticks(&arena->options, weapon);
    bool stands_in = station_worked_from(arena_preset(arena, vehicle), vehicle, seat) != seat;
    return stands_in ? ticks * arena->rules->expansion.stand_in_percent / 100 : ticks;
}

void station_steady(struct vehicle *vehicle, int station)
{
    struct seat *seat = &vehicle->seats[station];
    seat->bearing_goal =
        (int16_t)(seat->follows_hull ? angle_wrap(seat->bearing - vehicle->motion.heading)
                                     : seat->bearing);
    seat->traverse = 0;
}

/* Returns whether the order was one for a turret. */
static bool aim(const struct world *world, struct vehicle *vehicle, int station,
                const struct order *order)
{
    struct seat *seat = &vehicle->seats[station];
    if (order->kind == ORDER_TRAVERSE) {
        station_steady(vehicle, station);
        seat->traverse = (int8_t)int_clamp(order->value, -1, 1);
        return true;
    }
    if (order->kind == ORDER_BEARING || (order->kind == ORDER_SWIVEL && world->is_expanded)) {
        seat->bearing_goal = (int16_t)angle_wrap(order->value);
        seat->follows_hull = order->kind == ORDER_SWIVEL;
        seat->traverse = 0;
        return true;
    }
    return false;
}

static void load(struct step *step, struct vehicle *vehicle, int seat, int mount, weapon_id weapon)
{
    vehicle->mounts[mount].weapon = weapon;
    vehicle->mounts[mount].ready_tick =
        step->world->tick +
        station_load_ticks(step->arena, vehicle, seat, &step->arena->rules->weapons[weapon]);
}

static void fire(struct step *step, int index, int seat, int mount, const struct order *order)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    weapon_id weapon = vehicle->mounts[mount].weapon;
    bool is_called = step->arena->rules->weapons[weapon].launch == LAUNCH_CALLED;
    if (!mount_is_ready(&vehicle->mounts[mount], step->world->tick) ||
        is_called != (order->kind == ORDER_CALL)) {
        return;
    }

    shot_launch(step, index,
                &(struct firing){mount, order->player, order->value,
                                 order_point_of(&step->arena->terrain, order->value)});
    if (arena_preset(step->arena, vehicle)->mounts[mount].reloads) {
        load(step, vehicle, seat, mount, weapon);
    } else {
        vehicle->mounts[mount].weapon = WEAPON_NONE;
    }
    step->surprises |= vehicle_bit(index);
}

void station_obey(struct step *step, int index, int seat, const struct order *order)
{
    struct vehicle *vehicle = &step->world->vehicles[index];
    const struct preset *preset = arena_preset(step->arena, vehicle);
    int station = station_worked_from(preset, vehicle, seat);
    const struct seat_design *design = &preset->seats[station];
    if (design->traverse > 0 && aim(step->world, vehicle, station, order)) {
        step->surprises |= vehicle_bit(index);
        return;
    }

    uint8_t *selected = &vehicle->seats[station].selected;
    if (*selected >= design->mount_count) {
        return;
    }

    int mount = design->mounts[*selected];
    int value = order->value;
    if (order->kind == ORDER_SELECT && value >= 0 && value < design->mount_count &&
        value != *selected) {
        if (!mount_is_ready(&vehicle->mounts[mount], step->world->tick) &&
            !preset->mounts[mount].reloads) {
            vehicle->mounts[mount].weapon = WEAPON_NONE;
        }
        *selected = (uint8_t)value;
    } else if (order->kind == ORDER_LOAD && value >= 0 && value < WEAPONS_PER_MOUNT) {
        weapon_id weapon = preset->mounts[mount].weapons[value];
        if (weapon != WEAPON_NONE && weapon != vehicle->mounts[mount].weapon) {
            load(step, vehicle, seat, mount, weapon);
        }
    } else if (order->kind == ORDER_FIRE || order->kind == ORDER_CALL) {
        fire(step, index, seat, mount, order);
    }
}

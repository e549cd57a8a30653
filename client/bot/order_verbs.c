#include "client/bot/order_verbs.h"

#include "client/bot/choices.h"
#include "client/bot/measure.h"
#include "room/sim/station.h"

/* Where the player sits. */
struct post {
    const struct prediction *prediction;
    const struct vehicle *vehicle;
    const struct preset *preset;
    const struct seat_design *seat;
    const struct seat_design *station; /* whose turret and mounts they work */
    int selected;                      /* of those mounts, once waiting orders have been given */
};

static struct post find_post(const struct call *call)
{
    int seat = 0;
    const struct prediction *prediction = &call->client->play->prediction;
    const struct vehicle *vehicle = prediction_own_vehicle(prediction, &seat);
    const struct preset *preset = arena_preset(&prediction->arena, vehicle);
    int station = station_worked_from(preset, vehicle, seat);
    const struct order_slot *select = &call->orders->slots[CONTROL_SELECT];

    return (struct post){
        .prediction = prediction,
        .vehicle = vehicle,
        .preset = preset,
        .seat = &preset->seats[seat],
        .station = &preset->seats[station],
        .selected = select->is_filled ? select->value : vehicle->seats[station].selected,
    };
}

static bool give(const struct call *call, int32_t value)
{
    order_slots_put(call->orders, call->verb->order, value);
    return true;
}

static bool check_seat(const struct post *post, bool is_able, const char *task, struct error *error)
{
    return is_able || FAIL(error, "The %s's seat can't %s.", post->seat->name, task);
}

/* A way is a whole number, and an angle is not. */
static int32_t read_way_or_angle(const struct call *call)
{
    double value = call_number(call, 0);
    return call->verb->parameters[0].type == PARAMETER_INTEGER ? (int32_t)value
                                                               : measure_angle_of(value);
}

static bool give_place(const struct call *call, const struct post *post, struct error *error)
{
    const struct terrain *terrain = &post->prediction->arena.terrain;
    double x = call_number(call, 0);
    double y = call_number(call, 1);
    if (x > measure_units(terrain->size.x) || y > measure_units(terrain->size.y)) {
        return FAIL(error, "That place is outside the map, which is %g by %g.",
                    measure_units(terrain->size.x), measure_units(terrain->size.y));
    }
    struct point at = {(int32_t)(x * UNIT), (int32_t)(y * UNIT)};
    return give(call, order_place_of(terrain, at));
}

bool verb_speed(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    double share = call_number(call, 0);
    int32_t full = share >= 0 ? post.preset->top_speed : preset_astern_speed(post.preset);
    return check_seat(&post, post.seat->drives, "drive", error) &&
           give(call, (int32_t)lround(share * full));
}

bool verb_steer(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    return check_seat(&post, post.seat->drives, "drive", error) &&
           give(call, read_way_or_angle(call));
}

bool verb_aim(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    if (call->verb->order == ORDER_SWIVEL && !post.prediction->after->is_expanded) {
        return FAIL(error, "In a classic room a turret can't follow its hull.");
    }
    return check_seat(&post, post.station->traverse > 0, "turn a turret", error) &&
           give(call, read_way_or_angle(call));
}

static bool check_mounts(const struct post *post, struct error *error)
{
    return check_seat(post, post->selected < post->station->mount_count, "work a weapon", error);
}

bool verb_select(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    struct choices mounts = {"mount"};
    for (int i = 0; i < post.station->mount_count; i++) {
        const struct mount_design *mount = &post.preset->mounts[post.station->mounts[i]];
        choices_add(&mounts, mount->id, mount->name);
    }

    int index;
    if (!check_mounts(&post, error) || !choices_find(&mounts, call->values[0], &index, error)) {
        return false;
    }
    return index == post.selected || give(call, index);
}

bool verb_load(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    if (!check_mounts(&post, error)) {
        return false;
    }

    int mount = post.station->mounts[post.selected];
    const weapon_id *offered = post.preset->mounts[mount].weapons;
    struct choices weapons = {"weapon"};
    for (int i = 0; i < WEAPONS_PER_MOUNT && offered[i] != WEAPON_NONE; i++) {
        const struct weapon *weapon = &post.prediction->arena.rules->weapons[offered[i]];
        choices_add(&weapons, weapon->id, weapon->name);
    }

    int index;
    if (!choices_find(&weapons, call->values[0], &index, error)) {
        return false;
    }
    bool is_repeat = offered[index] == post.vehicle->mounts[mount].weapon &&
                     !call->orders->slots[CONTROL_LOAD].is_filled;
    return is_repeat || give(call, index);
}

static bool check_trigger(const struct call *call, const struct post *post, struct error *error)
{
    if (!check_mounts(post, error)) {
        return false;
    }
    if (!order_slots_can_act(post->prediction)) {
        return FAIL(error, "Nothing fires outside a round, or just after a change of seats.");
    }

    int index = post->station->mounts[post->selected];
    const char *name = post->preset->mounts[index].id;
    const struct mount *mount = &post->vehicle->mounts[index];
    const struct weapon *weapon = &post->prediction->arena.rules->weapons[mount->weapon];
    if (mount->weapon == WEAPON_NONE) {
        return FAIL(error, "The mount '%s' is empty. Load it first.", name);
    }
    if (!mount_is_ready(mount, post->prediction->after->tick)) {
        return FAIL(error, "The mount '%s' is still loading.", name);
    }

    bool is_called = weapon->launch == LAUNCH_CALLED;
    return is_called == (call->verb->order == ORDER_CALL) ||
           FAIL(error, "The verb for '%s' is '%s'.", weapon->id, is_called ? "call" : "fire");
}

bool verb_fire(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    return check_trigger(call, &post, error) &&
           give(call, (int32_t)lround(call_number(call, 0) * DEGREE));
}

bool verb_call(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    return check_trigger(call, &post, error) && give_place(call, &post, error);
}

bool verb_mark(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    const struct world *world = post.prediction->after;
    int index = (int)call_number(call, 0);
    if (!check_seat(&post, post.seat->marks, "mark", error)) {
        return false;
    }

    if (index >= world->vehicle_count || world->vehicles[index].state != VEHICLE_ALIVE ||
        world->vehicles[index].side == post.vehicle->side) {
        return FAIL(error, "Vehicle %d is no enemy in sight.", index);
    }
    return give(call, index);
}

bool verb_waypoint(const struct call *call, struct error *error)
{
    struct post post = find_post(call);
    if (!post.prediction->after->is_expanded) {
        return FAIL(error, "A classic room has no waypoints.");
    }
    return check_seat(&post, post.seat->marks, "name a waypoint", error) &&
           give_place(call, &post, error);
}

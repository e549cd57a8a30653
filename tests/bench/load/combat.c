#include "tests/bench/load/combat.h"

#include "base/clock.h"
#include "room/sim/arena/random.h"
#include "room/sim/station.h"

enum {
    /* With a shot every few seconds, this makes about three changes a second. */
    MEAN_STEERING_GAP_MS = 380,
    REFIRE_MS = 600,
};

static void give_order(struct load_client *load_client, enum order_kind kind, int32_t value)
{
    load_client->crowd->figures.orders +=
        prediction_order(load_client_prediction(load_client), kind, value, clock_now_ms());
}

static void steer(struct load_client *load_client, const struct vehicle *vehicle,
                  const struct preset *preset)
{
    if (random_between(&load_client->random, 0, 2) == 0) {
        give_order(load_client, ORDER_SPEED,
                   preset->top_speed * random_between(&load_client->random, 1, 4) / 4);
    } else {
        give_order(load_client, ORDER_HEADING,
                   angle_wrap(vehicle->motion.heading +
                              random_between(&load_client->random, -60 * DEGREE, 60 * DEGREE)));
    }
}

static void shoot(struct load_client *load_client, const struct mount *mount, int32_t tick)
{
    if (mount_is_ready(mount, tick)) {
        give_order(load_client, ORDER_FIRE, 0);
    }
    if (mount_is_ready(mount, tick) || mount->weapon == WEAPON_NONE) {
        give_order(load_client, ORDER_LOAD,
                   random_between(&load_client->random, 0, WEAPONS_PER_MOUNT - 1));
        load_client->fired_ms = load_client->crowd->now_ms;
    }
}

void combat_act(struct load_client *load_client)
{
    const struct prediction *prediction = load_client_prediction(load_client);
    const struct world *world = prediction->confirmed;
    int64_t now_ms = load_client->crowd->now_ms;
    bool steers = now_ms >= load_client->steers_ms;
    if (steers) {
        load_client->steers_ms =
            now_ms + random_between(&load_client->random, 0, 2 * MEAN_STEERING_GAP_MS);
    }
    crowd_wake(load_client, load_client->steers_ms);

    int index;
    int seat;
    if (world->phase == PHASE_FREEZE ||
        !world_find_seat(world, prediction->player, &index, &seat) ||
        world->vehicles[index].state != VEHICLE_ALIVE) {
        return;
    }

    const struct vehicle *vehicle = &world->vehicles[index];
    const struct preset *preset = arena_preset(&prediction->arena, vehicle);
    if (steers && preset->seats[seat].drives) {
        steer(load_client, vehicle, preset);
    } else if (steers) {
        give_order(load_client, ORDER_BEARING,
                   angle_wrap(vehicle->seats[seat].bearing +
                              random_between(&load_client->random, -60 * DEGREE, 60 * DEGREE)));
    }

    const struct seat_design *station = &preset->seats[station_worked_from(preset, vehicle, seat)];
    if (station->mount_count > 0 && now_ms - load_client->fired_ms >= REFIRE_MS) {
        shoot(load_client, &vehicle->mounts[station->mounts[0]], world->tick);
    }
}

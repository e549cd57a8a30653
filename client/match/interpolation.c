#include "client/match/interpolation.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/memory.h"
#include "room/sync/delta.h"
#include "room/sync/input.h"

enum {
    QUIET_GAP_MS = 100, /* between a shard's snapshots */
    MAX_MARGIN_MS = 200,
    MEMORY_SNAPSHOTS = 32,
    MAX_CARRIED_TICKS = TICKS_PER_S / 2,
};

void interpolation_init(struct interpolation *interpolation, int vehicle_count)
{
    *interpolation = (struct interpolation){0};
    for (int i = 0; i < INTERPOLATION_DEPTH; i++) {
        interpolation->snapshots[i] = memory_new(1, world_size(vehicle_count));
    }
}

void interpolation_destroy(struct interpolation *interpolation)
{
    for (int i = 0; i < INTERPOLATION_DEPTH; i++) {
        free(interpolation->snapshots[i]);
    }
}

/* 0 is the newest. */
static struct world *snapshot_at(const struct interpolation *interpolation, int age)
{
    return interpolation->snapshots[(interpolation->count - 1 - age) % INTERPOLATION_DEPTH];
}

static int count_kept(const struct interpolation *interpolation)
{
    return (int)MIN(interpolation->count, INTERPOLATION_DEPTH);
}

void interpolation_add(struct interpolation *interpolation, const struct world *snapshot,
                       int64_t now_ms)
{
    interpolation->count++;
    world_copy(snapshot_at(interpolation, 0), snapshot);

    double weight = 1.0 / (double)MIN(interpolation->count, MEMORY_SNAPSHOTS);
    double error_ms = (double)(tick_to_ms(snapshot->tick) - now_ms) - interpolation->arrival_ms;
    interpolation->arrival_ms += error_ms * weight;
    if (interpolation->count > 1) {
        interpolation->spread_ms += (fabs(error_ms) - interpolation->spread_ms) * weight;
    }
}

double interpolation_read_clock(struct interpolation *interpolation, int64_t now_ms)
{
    double delay_ms = QUIET_GAP_MS + fmin(3 * interpolation->spread_ms, MAX_MARGIN_MS);
    double ticks = ((double)now_ms + interpolation->arrival_ms - delay_ms) * TICKS_PER_S / 1000;
    double earliest = snapshot_at(interpolation, count_kept(interpolation) - 1)->tick;
    double latest = snapshot_at(interpolation, 0)->tick + MAX_CARRIED_TICKS;

    interpolation->shown_ticks =
        fmin(fmax(fmax(ticks, interpolation->shown_ticks), earliest), latest);
    return interpolation->shown_ticks;
}

static int32_t blend(int32_t from, int32_t change, double share)
{
    return from + (int32_t)lround(change * share);
}

static int16_t blend_angle(int32_t from, int32_t to, double share)
{
    return (int16_t)angle_wrap(blend(from, angle_between(from, to), share));
}

static void blend_vehicle(struct vehicle *vehicle, const struct vehicle *from,
                          const struct vehicle *to, double share)
{
    struct point moved = point_subtract(to->motion.at, from->motion.at);
    vehicle->motion.at = (struct point){blend(from->motion.at.x, moved.x, share),
                                        blend(from->motion.at.y, moved.y, share)};
    vehicle->motion.heading = blend_angle(from->motion.heading, to->motion.heading, share);
    vehicle->motion.speed =
        (int16_t)blend(from->motion.speed, to->motion.speed - from->motion.speed, share);

    for (int i = 0; i < MAX_SEATS; i++) {
        vehicle->seats[i].bearing =
            blend_angle(from->seats[i].bearing, to->seats[i].bearing, share);
    }
}

void interpolation_sample(const struct interpolation *interpolation, int32_t tick,
                          struct world *world)
{
    int age = 0;
    while (age < count_kept(interpolation) - 1 && snapshot_at(interpolation, age)->tick > tick) {
        age++;
    }

    /* Whatever has no later self to move toward, such as a shot, keeps to its course. */
    const struct world *from = snapshot_at(interpolation, age);
    world_copy(world, from);
    delta_carry(world, CLAMP(tick, from->tick, from->tick + MAX_CARRIED_TICKS + 1));
    if (age == 0 || tick < from->tick) {
        return;
    }

    const struct world *to = snapshot_at(interpolation, age - 1);
    double share = (double)(tick - from->tick) / (to->tick - from->tick);
    for (int i = 0; i < world->vehicle_count; i++) {
        const struct vehicle *start = &from->vehicles[i];
        const struct vehicle *end = &to->vehicles[i];
        bool stays_in_view = end->state == VEHICLE_ALIVE || end->state == VEHICLE_WRECKED;
        if (start->state == VEHICLE_ALIVE && stays_in_view && start->life == end->life) {
            blend_vehicle(&world->vehicles[i], start, end, share);
        }
    }
}

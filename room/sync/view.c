#include "room/sync/view.h"

#include <stdlib.h>
#include <string.h>

/* Far outside the largest map, and far from any overflow. */
enum {
    MAX_COORDINATE = 20000 * UNIT
};

static void hide_interior(struct vehicle *vehicle)
{
    memset(vehicle->mounts, 0, sizeof vehicle->mounts);
    for (int i = 0; i < MAX_SEATS; i++) {
        vehicle->seats[i].selected = 0;
    }
}

void view_build(struct world *view, const struct world *world, player_index viewer)
{
    int own = -1;
    int seat;
    world_find_seat(world, viewer, &own, &seat);

    world_copy(view, world);
    view->secret_random = 0;
    view->next_serial = 0;
    for (int i = 0; i < view->vehicle_count; i++) {
        if (i != own) {
            hide_interior(&view->vehicles[i]);
        }
    }
}

static bool point_is_sane(struct point point)
{
    return llabs(point.x) < MAX_COORDINATE && llabs(point.y) < MAX_COORDINATE;
}

static bool vehicle_is_sane(const struct vehicle *vehicle, const struct ruleset *rules)
{
    bool sane = point_is_sane(vehicle->motion.at) && vehicle->state <= VEHICLE_WRECKED &&
                vehicle->preset < rules->preset_count && vehicle->side < MAX_VEHICLES &&
                vehicle->shield_ends_tick >= 0;

    for (int i = 0; i < MAX_MOUNTS; i++) {
        sane = sane && vehicle->mounts[i].weapon <= rules->weapon_count &&
               vehicle->mounts[i].ready_tick >= 0;
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct seat *seat = &vehicle->seats[i];
        sane = sane && seat->selected < MAX_MOUNTS &&
               (seat->player == NOBODY ||
                (seat->player < MAX_PLAYERS && i < rules->presets[vehicle->preset].seat_count));
    }
    return sane;
}

static bool shot_is_sane(const struct shot *shot, const struct world *view,
                         const struct ruleset *rules)
{
    return point_is_sane(shot->at) && shot->weapon != WEAPON_NONE &&
           shot->weapon <= rules->weapon_count && shot->speed >= 0 &&
           shot->owner < view->vehicle_count &&
           (shot->quarry == NOBODY || shot->quarry < view->vehicle_count);
}

bool view_is_sane(const struct world *view, const struct ruleset *rules)
{
    bool sane = view->phase <= PHASE_OVER && view->phase_ends_tick >= 0 && view->round >= 0;
    for (int i = 0; i < view->vehicle_count; i++) {
        sane = sane && vehicle_is_sane(&view->vehicles[i], rules);
    }
    for (int i = 0; i < view->shot_count; i++) {
        sane = sane && shot_is_sane(&world_shots(view)[i], view, rules);
    }
    return sane;
}

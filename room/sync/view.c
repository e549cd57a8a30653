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
        vehicle->seats[i].ready_tick = 0;
    }
}

/* Keeps only what the lobby and the kill feed have made public. The crew is put in order, so
 * that a change of seats doesn't show. */
static void hide_whole(struct vehicle *vehicle)
{
    struct vehicle seen = *vehicle;
    memset(vehicle, 0, sizeof *vehicle);
    vehicle->state = seen.state == VEHICLE_ALIVE ? VEHICLE_HIDDEN : VEHICLE_ABSENT;
    vehicle->preset = seen.preset;
    vehicle->side = seen.side;
    vehicle->frags = seen.frags;

    for (int i = 0; i < MAX_SEATS; i++) {
        int index = i;
        for (; index > 0 && vehicle->seats[index - 1].player > seen.seats[i].player; index--) {
            vehicle->seats[index].player = vehicle->seats[index - 1].player;
        }
        vehicle->seats[index].player = seen.seats[i].player;
    }
}

static void hide_unseen(struct world *view, const struct sight *sight, int own)
{
    const struct vehicle *eye = own >= 0 ? &view->vehicles[own] : NULL;
    for (int i = 0; i < view->vehicle_count; i++) {
        if (eye == NULL || !sight_includes(sight->vehicles[i], eye->side)) {
            hide_whole(&view->vehicles[i]);
        }
    }

    struct shot *shots = world_shots(view);
    uint16_t kept = 0;
    for (int i = 0; i < view->shot_count && eye != NULL; i++) {
        if (sight_includes(sight->shots[i], eye->side) &&
            point_within(shots[i].at, eye->motion.at, FAR_DISTANCE)) {
            shots[kept] = shots[i];
            if (view->vehicles[shots[i].owner].state == VEHICLE_HIDDEN) {
                shots[kept].armed = true;
            }
            if (shots[i].quarry != NOBODY &&
                view->vehicles[shots[i].quarry].state != VEHICLE_ALIVE) {
                shots[kept].quarry = NOBODY;
            }
            kept++;
        }
    }
    view->shot_count = kept;
}

/* For the crew of vehicle `own`, or with -1 for someone outside them all. */
static void copy_without_secrets(struct world *view, const struct world *world, int own)
{
    world_copy(view, world);
    view->secret_random = 0;
    view->next_serial = 0;
    for (int i = 0; i < view->vehicle_count; i++) {
        struct vehicle *vehicle = &view->vehicles[i];
        if (i != own) {
            hide_interior(vehicle);
        }
        if (own < 0 || vehicle->side != world->vehicles[own].side) {
            vehicle->mark = 0;
            vehicle->mark_ends_tick = 0;
            vehicle->waypoint = 0;
            vehicle->waypoint_ends_tick = 0;
        }
    }
}

void view_build(struct world *view, const struct world *world, const struct sight *sight,
                player_index viewer)
{
    int own = -1;
    int seat;
    world_find_seat(world, viewer, &own, &seat);

    copy_without_secrets(view, world, own);
    if (sight != NULL) {
        hide_unseen(view, sight, own);
    }
}

void view_build_public(struct world *view, const struct world *world)
{
    copy_without_secrets(view, world, -1);
}

static bool point_is_sane(struct point point)
{
    return llabs(point.x) < MAX_COORDINATE && llabs(point.y) < MAX_COORDINATE;
}

static bool vehicle_is_sane(const struct vehicle *vehicle, const struct ruleset *rules)
{
    bool sane = point_is_sane(vehicle->motion.at) && vehicle->state <= VEHICLE_HIDDEN &&
                vehicle->mark < MAX_VEHICLES && vehicle->preset < rules->preset_count &&
                vehicle->side < MAX_VEHICLES && vehicle->shield_ends_tick >= 0 &&
                vehicle->returns_tick >= 0 && vehicle->waypoint_ends_tick >= 0;

    for (int i = 0; i < MAX_MOUNTS; i++) {
        sane = sane && vehicle->mounts[i].weapon <= rules->weapon_count &&
               vehicle->mounts[i].ready_tick >= 0;
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct seat *seat = &vehicle->seats[i];
        sane = sane && seat->selected < MAX_MOUNTS && seat->ready_tick >= 0 &&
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
    bool sane = view->phase <= PHASE_OVER && view->phase_ends_tick >= 0 && view->round >= 0 &&
                point_is_sane(view->volcano) && view->volcano_erupts_tick >= 0;
    for (int i = 0; i < ZONES; i++) {
        sane = sane && view->zones[i].holder <= TEAM_SIDES;
    }
    for (int i = 0; i < TEAM_SIDES; i++) {
        sane = sane && view->side_points[i] >= 0 && view->side_points[i] <= INT16_MAX;
    }
    for (int i = 0; i < view->vehicle_count; i++) {
        sane = sane && vehicle_is_sane(&view->vehicles[i], rules);
    }
    for (int i = 0; i < view->shot_count; i++) {
        sane = sane && shot_is_sane(&world_shots(view)[i], view, rules);
    }
    return sane;
}

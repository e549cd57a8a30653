/* A room's settings in the simulation's terms, the same for the match and for its clients. */
#pragma once

#include "room/settings/room_settings.h"
#include "room/sim/world.h"

static inline struct game_options game_options_from(const struct room_settings *settings,
                                                    int vehicle_count)
{
    return (struct game_options){
        .mode = settings->mode,
        .rounds = settings->rounds,
        .round_ticks = MIN(settings->time_per_round, MAX_ROUND_S) * TICKS_PER_S,
        .freeze_ticks = MIN(settings->freeze_time, MAX_FREEZE_S) * TICKS_PER_S,
        .vehicle_count = vehicle_count,
        .teams = settings->teams,
        .friendly_fire = settings->friendly_fire,
        .is_expanded = !room_is_classic(settings),
        .has_zones = mode_get(settings->mode)->has_zones && !room_is_classic(settings),
        .tuning = {room_tuning_change(settings->damage), room_tuning_change(settings->shot_speed),
                   room_tuning_change(settings->loading)},
        .theatre = settings->theatre,
        .map = settings->map,
        .cover = settings->islands,
        .hit_points = settings->hit_points,
        .coastlines = settings->coastlines,
        .volcanoes = settings->volcanoes && settings->theatre == THEATRE_SEA,
        .large_ocean = settings->large_ocean,
    };
}

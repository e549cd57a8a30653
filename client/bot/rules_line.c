#include "client/bot/rules_line.h"

#include "client/bot/measure.h"
#include "room/settings/game_options.h"
#include "room/settings/room_settings.h"

static json_t *describe_weapon(const struct weapon *weapon, const struct game_options *options)
{
    static const char *const launches[] = {
        [LAUNCH_FIRED] = "fired", [LAUNCH_DROPPED] = "dropped", [LAUNCH_CALLED] = "called"};
    static const char *const guidances[] = {
        [GUIDANCE_NONE] = "none", [GUIDANCE_HOMING] = "homing", [GUIDANCE_AMBUSH] = "ambush"};
    static const char *const actions[] = {[WEAPON_CONTACT] = "contact",
                                          [WEAPON_FUSE] = "fuse",
                                          [WEAPON_SMOKE] = "smoke",
                                          [WEAPON_DECOY] = "decoy"};

    /* clang-format off */
    return json_pack("{ss ss ss ss sf sf sf sf sf sf si si sf sf}",
        "name", weapon->name,
        "launch", launches[weapon->launch],
        "guidance", guidances[weapon->guidance],
        "action", actions[weapon->action],
        "load_time", measure_seconds(options_load_ticks(options, weapon)),
        "lifetime", measure_seconds(weapon->lifetime),
        "speed", measure_speed(options_weapon_speed(options, weapon)),
        "turn_rate", measure_turn_rate(weapon->turn_rate),
        "seek_range", measure_units(weapon->seek_range),
        "radius", measure_units(weapon->radius),
        "damage", options_weapon_damage(options, weapon),
        "piercing", weapon->piercing,
        "blast_radius", measure_units(weapon->blast_radius),
        "reach", measure_units(weapon->reach));
    /* clang-format on */
}

static json_t *describe_mounts(const struct ruleset *rules, const struct preset *preset)
{
    json_t *mounts = json_object();
    for (int i = 0; i < preset->mount_count; i++) {
        const struct mount_design *mount = &preset->mounts[i];
        json_t *weapons = json_array();
        for (int j = 0; j < WEAPONS_PER_MOUNT && mount->weapons[j] != WEAPON_NONE; j++) {
            json_array_append_new(weapons, json_string(rules->weapons[mount->weapons[j]].id));
        }
        json_object_set_new(mounts, mount->id,
                            json_pack("{sf sf sb so}", "facing", measure_degrees(mount->facing),
                                      "slack", measure_degrees(mount->slack), "reloads",
                                      mount->reloads, "weapons", weapons));
    }
    return mounts;
}

static json_t *describe_seat(const struct preset *preset, const struct seat_design *seat)
{
    json_t *mounts = json_array();
    for (int i = 0; i < seat->mount_count; i++) {
        json_array_append_new(mounts, json_string(preset->mounts[seat->mounts[i]].id));
    }

    /* clang-format off */
    return json_pack("{ss sb sb sf sf so ss?}",
        "name", seat->name,
        "drives", seat->drives,
        "marks", seat->marks,
        "traverse", measure_turn_rate(seat->traverse),
        "sight", measure_units(seat->sight),
        "mounts", mounts,
        "stands_in_for", seat->stands_in_for >= 0 ? preset->seats[seat->stands_in_for].name : NULL);
    /* clang-format on */
}

static json_t *describe_vehicle(const struct ruleset *rules, const struct preset *preset)
{
    json_t *seats = json_array();
    for (int i = 0; i < preset->seat_count; i++) {
        json_array_append_new(seats, describe_seat(preset, &preset->seats[i]));
    }

    /* clang-format off */
    return json_pack("{ss ss ss? sf sf sf sf sf si s{si si si} so so}",
        "name", preset->name,
        "theatre", room_theatre_name(preset->theatre),
        "faction", preset->faction != NO_FACTION ? rules->factions[preset->faction].id : NULL,
        "top_speed", measure_speed(preset->top_speed),
        "astern_speed", measure_speed(preset_astern_speed(preset)),
        "acceleration", measure_speed(preset->acceleration * TICKS_PER_S),
        "turn_rate", measure_turn_rate(preset->turn_rate),
        "radius", measure_units(preset->bounding_radius),
        "hit_points", preset->hit_points,
        "armour", "front", preset->armour_front, "side", preset->armour_side,
                  "rear", preset->armour_rear,
        "mounts", describe_mounts(rules, preset),
        "seats", seats);
    /* clang-format on */
}

json_t *rules_line(const struct ruleset *rules, const struct room_settings *settings)
{
    struct game_options options = game_options_from(settings, settings->size);
    json_t *weapons = json_object();
    for (int i = WEAPON_NONE + 1; i <= rules->weapon_count; i++) {
        json_object_set_new(weapons, rules->weapons[i].id,
                            describe_weapon(&rules->weapons[i], &options));
    }

    json_t *vehicles = json_object();
    for (int i = 0; i < rules->preset_count; i++) {
        json_object_set_new(vehicles, rules->presets[i].id,
                            describe_vehicle(rules, &rules->presets[i]));
    }

    json_t *factions = json_array();
    for (int i = 0; i < rules->faction_count; i++) {
        json_array_append_new(factions, json_string(rules->factions[i].id));
    }

    json_t *maps = json_array();
    for (int i = 0; i < rules->map_count; i++) {
        json_array_append_new(maps, json_string(rules->maps[i].id));
    }

    json_t *callouts = json_array();
    for (int i = 0; i < rules->callout_count; i++) {
        json_array_append_new(callouts, json_string(rules->callouts[i].text));
    }

    return json_pack("{ss so so so so so si}", "type", "rules", "weapons", weapons, "vehicles",
                     vehicles, "factions", factions, "maps", maps, "callouts", callouts,
                     "points_to_win", rules->expansion.points_to_win);
}

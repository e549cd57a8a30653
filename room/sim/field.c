#include "room/sim/field.h"

#include "room/sim/world.h"

/* clang-format off */
#define STORAGE_OF(member) _Generic((member), \
    uint8_t: FIELD_U8, int8_t: FIELD_I8, int16_t: FIELD_I16, \
    int32_t: FIELD_I32, uint32_t: FIELD_I32)
#define FIELD(type, member, ...) \
    &(const struct field_note){#member, __VA_ARGS__}, \
    offsetof(struct type, member), STORAGE_OF(((struct type *)0)->member)
#define TABLE(type, size) \
    {type, (int)(sizeof(type) / sizeof((type)[0])), size, (uint64_t[(size) / FIELD_WORD_SIZE]){0}}

static const struct field world[] = {
    {FIELD(world, phase, "of the round", .values = "phase"), FIELD_NUMBER, 1, .group_size = 5},
    {FIELD(world, phase_ends_tick, "when the phase ends, at the latest"), FIELD_TICK, 8},
    {FIELD(world, round, "from 1"), FIELD_NUMBER, 1},
    {FIELD(world, map_seed, "of this round's islands, as an unsigned number"), FIELD_NUMBER, 31},
    {FIELD(world, contested, "1 if the round has had more than one side"), FIELD_NUMBER, 1},

    {FIELD(world, volcano.x, "the latest volcano's centre", .unit = "steps"),
     FIELD_NUMBER, 20, .group_size = 3},
    {FIELD(world, volcano.y, "the same", .unit = "steps"), FIELD_NUMBER, 20},
    {FIELD(world, volcano_erupts_tick, "it bubbles until then; 0 for none"), FIELD_TICK, 7},
};

#define MOUNT(i) \
    {FIELD(vehicle, mounts[i].weapon, "its number, or 0 when empty"), \
     FIELD_NUMBER, 2, .group_size = 2}, \
    {FIELD(vehicle, mounts[i].ready_tick, "it is loading until then"), FIELD_TICK, 7}
#define SEAT(i) \
    {FIELD(vehicle, seats[i].player, "a player index, or 255"), \
     FIELD_NUMBER, 4, .group_size = (i) == 0 ? 12 : 0}, \
    {FIELD(vehicle, seats[i].selected, "which of the seat's mounts"), FIELD_NUMBER, 1}, \
    {FIELD(vehicle, seats[i].ready_tick, "the seat gives no orders before then"), FIELD_TICK, 6}
#define TURRET(i) \
    {FIELD(vehicle, seats[i].bearing, "of its turret, on the map"), \
     FIELD_ANGLE, 9, .group_size = (i) == 0 ? 12 : 0}, \
    {FIELD(vehicle, seats[i].bearing_goal, "where that is turning to"), FIELD_ANGLE, 11}, \
    {FIELD(vehicle, seats[i].traverse, "1 or -1 while that keeps turning"), FIELD_NUMBER, 2}

static const struct field vehicle[] = {
    {FIELD(vehicle, motion.at.x, "its centre", .unit = "steps"), FIELD_NUMBER, 7, .group_size = 7},
    {FIELD(vehicle, motion.at.y, "the same", .unit = "steps"), FIELD_NUMBER, 7},
    {FIELD(vehicle, motion.heading, "where it points"), FIELD_ANGLE, 9},
    {FIELD(vehicle, motion.speed, "negative astern", .unit = "steps a tick"), FIELD_NUMBER, 9},
    {FIELD(vehicle, motion.heading_goal, "ignored unless the rudder is 0"), FIELD_ANGLE, 11},
    {FIELD(vehicle, motion.speed_goal, "the speed that was ordered", .unit = "steps a tick"),
     FIELD_NUMBER, 12},
    {FIELD(vehicle, motion.rudder, "1 or -1 while it keeps turning"), FIELD_NUMBER, 2},

    {FIELD(vehicle, state, "whether it is there", .values = "vehicle_state"),
     FIELD_NUMBER, 1, .group_size = 11},
    {FIELD(vehicle, hit_points, "those left"), FIELD_NUMBER, 6},
    {FIELD(vehicle, frags, "in this round"), FIELD_NUMBER, 1},
    {FIELD(vehicle, life, "changes when it spawns"), FIELD_NUMBER, 1},
    {FIELD(vehicle, shield_ends_tick, "it can't be harmed before then"), FIELD_TICK, 8},
    {FIELD(vehicle, mark, "the enemy vehicle that it has marked"), FIELD_NUMBER, 4},
    {FIELD(vehicle, mark_ends_tick, "the mark lasts until then"), FIELD_TICK, 8},
    {FIELD(vehicle, preset, "the number of its kind"), FIELD_NUMBER, 3},
    {FIELD(vehicle, side, "vehicles of different sides are enemies"), FIELD_NUMBER, 3},
    {FIELD(vehicle, motion.turn_rate, "the most that its heading changes in a tick"),
     FIELD_NUMBER, 8},
    {FIELD(vehicle, motion.acceleration, "the most that its speed changes in a tick"),
     FIELD_NUMBER, 8},

    MOUNT(0), MOUNT(1), MOUNT(2), MOUNT(3),
    SEAT(0), SEAT(1), SEAT(2), SEAT(3),
    TURRET(0), TURRET(1), TURRET(2), TURRET(3),
};

static const struct field shot[] = {
    {FIELD(shot, at.x, "its centre", .unit = "steps"), FIELD_NUMBER, 10, .group_size = 3},
    {FIELD(shot, at.y, "the same", .unit = "steps"), FIELD_NUMBER, 10},
    {FIELD(shot, heading, "where it is going"), FIELD_ANGLE, 8},

    {FIELD(shot, speed, "0 while it lies still", .unit = "steps a tick"),
     FIELD_NUMBER, 12, .group_size = 6},
    {FIELD(shot, ends_tick, "when its lifetime ends; 0 if it has none"), FIELD_TICK, 9},
    {FIELD(shot, weapon, "its number"), FIELD_NUMBER, 3},
    {FIELD(shot, owner, "the vehicle that launched it"), FIELD_NUMBER, 3},
    {FIELD(shot, quarry, "the vehicle that an ambush is chasing, or 255"), FIELD_NUMBER, 3},
    {FIELD(shot, armed, "1 once it has cleared its owner's hull"), FIELD_NUMBER, 1},
};

#define ZONE(i) \
    {FIELD(world, zones[i].progress, "toward side 0, or if negative side 1", .unit = "ticks"), \
     FIELD_NUMBER, 4, .group_size = 2}, \
    {FIELD(world, zones[i].holder, "a side plus 1, or 0"), FIELD_NUMBER, 2}

static const struct field expanded_world[] = {
    {FIELD(world, side_points[0], "in Conquest"), FIELD_NUMBER, 2, .group_size = 2},
    {FIELD(world, side_points[1], "the same"), FIELD_NUMBER, 2},
    ZONE(0), ZONE(1), ZONE(2),
};

#define FOLLOWS_HULL(i) \
    {FIELD(vehicle, seats[i].follows_hull, "1 if its `bearing_goal` is from the hull's heading"), \
     FIELD_NUMBER, 1}

static const struct field expanded_vehicle[] = {
    {FIELD(vehicle, returns_tick, "when a wreck respawns"), FIELD_TICK, 7, .group_size = 7},
    {FIELD(vehicle, waypoint, "the place that its commander has named"), FIELD_NUMBER, 15},
    {FIELD(vehicle, waypoint_ends_tick, "the waypoint lasts until then"), FIELD_TICK, 10},
    FOLLOWS_HULL(0), FOLLOWS_HULL(1), FOLLOWS_HULL(2), FOLLOWS_HULL(3),
};

const struct field_table expanded_world_fields =
    TABLE(expanded_world, offsetof(struct world, vehicles));
const struct field_table expanded_vehicle_fields = TABLE(expanded_vehicle, sizeof(struct vehicle));
const struct field_table world_fields = TABLE(world, offsetof(struct world, vehicles));
const struct field_table vehicle_fields = TABLE(vehicle, sizeof(struct vehicle));
const struct field_table shot_fields = TABLE(shot, sizeof(struct shot));
/* clang-format on */

static void index_words(const struct field_table *table)
{
    for (int i = 0; i < table->count; i++) {
        table->in_word[table->fields[i].offset / FIELD_WORD_SIZE] |= UINT64_C(1) << i;
    }
}

/* Before main(), after which the tables never change. */
__attribute__((constructor)) static void index_tables(void)
{
    index_words(&world_fields);
    index_words(&vehicle_fields);
    index_words(&shot_fields);
    index_words(&expanded_world_fields);
    index_words(&expanded_vehicle_fields);
}

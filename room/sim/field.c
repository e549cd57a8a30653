#include "room/sim/field.h"

#include "room/sim/world.h"

/* clang-format off */
#define STORAGE_OF(member) _Generic((member), \
    uint8_t: FIELD_U8, int8_t: FIELD_I8, int16_t: FIELD_I16, \
    int32_t: FIELD_I32, uint32_t: FIELD_I32)
#define FIELD(type, member) offsetof(struct type, member), STORAGE_OF(((struct type *)0)->member)
#define TABLE(type, size) \
    {type, (int)(sizeof(type) / sizeof((type)[0])), size, (uint64_t[(size) / FIELD_WORD_SIZE]){0}}

static const struct field world[] = {
    {FIELD(world, phase),           FIELD_NUMBER, 1, .group_size = 5},
    {FIELD(world, phase_ends_tick), FIELD_TICK,   8},
    {FIELD(world, round),           FIELD_NUMBER, 1},
    {FIELD(world, map_seed),        FIELD_NUMBER, 31},
    {FIELD(world, contested),       FIELD_NUMBER, 1},

    {FIELD(world, volcano.x),           FIELD_NUMBER, 20, .group_size = 3},
    {FIELD(world, volcano.y),           FIELD_NUMBER, 20},
    {FIELD(world, volcano_erupts_tick), FIELD_TICK,   7},
};

#define MOUNT(i) \
    {FIELD(vehicle, mounts[i].weapon),     FIELD_NUMBER, 2, .group_size = 2}, \
    {FIELD(vehicle, mounts[i].ready_tick), FIELD_TICK,   7}
#define SEAT(i) \
    {FIELD(vehicle, seats[i].player),     FIELD_NUMBER, 4, .group_size = (i) == 0 ? 12 : 0}, \
    {FIELD(vehicle, seats[i].selected),   FIELD_NUMBER, 1}, \
    {FIELD(vehicle, seats[i].ready_tick), FIELD_TICK,   6}
#define TURRET(i) \
    {FIELD(vehicle, seats[i].bearing),      FIELD_ANGLE,  9, .group_size = (i) == 0 ? 12 : 0}, \
    {FIELD(vehicle, seats[i].bearing_goal), FIELD_ANGLE,  11}, \
    {FIELD(vehicle, seats[i].traverse),     FIELD_NUMBER, 2}

static const struct field vehicle[] = {
    {FIELD(vehicle, motion.at.x),         FIELD_NUMBER, 7, .group_size = 7},
    {FIELD(vehicle, motion.at.y),         FIELD_NUMBER, 7},
    {FIELD(vehicle, motion.heading),      FIELD_ANGLE,  9},
    {FIELD(vehicle, motion.speed),        FIELD_NUMBER, 9},
    {FIELD(vehicle, motion.heading_goal), FIELD_ANGLE,  11},
    {FIELD(vehicle, motion.speed_goal),   FIELD_NUMBER, 12},
    {FIELD(vehicle, motion.rudder),       FIELD_NUMBER, 2},

    {FIELD(vehicle, state),               FIELD_NUMBER, 1, .group_size = 11},
    {FIELD(vehicle, hit_points),          FIELD_NUMBER, 6},
    {FIELD(vehicle, frags),               FIELD_NUMBER, 1},
    {FIELD(vehicle, life),                FIELD_NUMBER, 1},
    {FIELD(vehicle, shield_ends_tick),    FIELD_TICK,   8},
    {FIELD(vehicle, mark),                FIELD_NUMBER, 4},
    {FIELD(vehicle, mark_ends_tick),      FIELD_TICK,   8},
    {FIELD(vehicle, preset),              FIELD_NUMBER, 3},
    {FIELD(vehicle, side),                FIELD_NUMBER, 3},
    {FIELD(vehicle, motion.turn_rate),    FIELD_NUMBER, 8},
    {FIELD(vehicle, motion.acceleration), FIELD_NUMBER, 8},

    MOUNT(0), MOUNT(1), MOUNT(2), MOUNT(3),
    SEAT(0), SEAT(1), SEAT(2), SEAT(3),
    TURRET(0), TURRET(1), TURRET(2), TURRET(3),
};

static const struct field shot[] = {
    {FIELD(shot, at.x),      FIELD_NUMBER, 10, .group_size = 3},
    {FIELD(shot, at.y),      FIELD_NUMBER, 10},
    {FIELD(shot, heading),   FIELD_ANGLE,  8},

    {FIELD(shot, speed),     FIELD_NUMBER, 12, .group_size = 6},
    {FIELD(shot, ends_tick), FIELD_TICK,   9},
    {FIELD(shot, weapon),    FIELD_NUMBER, 3},
    {FIELD(shot, owner),     FIELD_NUMBER, 3},
    {FIELD(shot, quarry),    FIELD_NUMBER, 3},
    {FIELD(shot, armed),     FIELD_NUMBER, 1},
};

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
}

/* What the asset files describe, in the units of geometry.h. The catalog fills it in, after which
 * it never changes and any thread may read it. Members that a file sets have that key's name. */
#pragma once

#include "room/sim/geometry.h"

enum {
    MAX_WEAPONS = 48,
    MAX_PRESETS = 48,
    MAX_HULL_CIRCLES = 6,
    MAX_OUTLINE_POINTS = 16,
    MAX_MOUNTS = 4,
    MAX_SEATS = 4,
    WEAPONS_PER_MOUNT = 4,
    ASSET_ID_SIZE = 33,
    TITLE_SIZE = 49,
    WEAPON_NONE = 0, /* so weapons count from 1 */
};

typedef uint8_t weapon_id;
typedef uint8_t preset_id;

enum guidance {
    GUIDANCE_NONE,
    GUIDANCE_HOMING, /* steers toward the enemy at the smallest angle from its heading */
    GUIDANCE_AMBUSH, /* lies still, and chases an enemy for as long as that one is in range */
};

enum launch_kind {
    LAUNCH_FIRED,
    LAUNCH_DROPPED
};

struct weapon {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    char abbreviation[17];
    int32_t launch;
    int32_t guidance;
    int32_t load_time; /* ticks */
    int32_t lifetime;  /* ticks, or 0 for the whole round */
    int32_t speed;
    int32_t turn_rate;
    int32_t seek_range;
    int32_t radius;
    int32_t damage;
};

/* A tube or a gun. */
struct mount_design {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    struct point at;
    int32_t facing;
    int32_t length; /* from `at` to the muzzle */
    weapon_id weapons[WEAPONS_PER_MOUNT];
};

struct seat_design {
    char name[TITLE_SIZE];
    bool drives;
    uint8_t mounts[MAX_MOUNTS]; /* those that it controls, in the order of its keys */
    int mount_count;
};

/* A kind of vehicle. */
struct preset {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    int32_t top_speed;
    int32_t astern_percent;
    int32_t acceleration;
    int32_t turn_rate;
    int32_t hit_points;
    int32_t mine_limit;

    struct circle hull[MAX_HULL_CIRCLES];
    int hull_count;
    int32_t bounding_radius;
    struct point outline[MAX_OUTLINE_POINTS]; /* only for drawing */
    int outline_count;

    struct mount_design mounts[MAX_MOUNTS];
    int mount_count;
    struct seat_design seats[MAX_SEATS];
    int seat_count;
};

/* Open water with generated islands. */
struct sea {
    int32_t width;
    int32_t height;
    int32_t land_one_in; /* islands cover one part in this many */
    int32_t smallest_island;
    int32_t largest_island;
    int32_t channel;         /* the least water between two islands */
    int32_t spawn_clearance; /* the least water around a spawn point */
    int32_t spawn_lane;      /* and straight ahead of one, so that getting under way is safe */
    int32_t spawn_points;
};

struct mode_rules {
    int32_t aftermath;      /* ticks that a Standard round goes on after it is decided */
    int32_t respawn_shield; /* ticks */
};

struct ruleset {
    struct weapon weapons[MAX_WEAPONS + 1];
    int weapon_count; /* the highest id */
    struct preset presets[MAX_PRESETS];
    int preset_count;
    preset_id classic_preset;
    struct sea sea;
    struct mode_rules modes;
};

static inline int32_t preset_astern_speed(const struct preset *preset)
{
    return preset->top_speed * preset->astern_percent / 100;
}

/* What the asset files describe, in the units of geometry.h. The catalog fills it in, after which
 * it never changes and any thread may read it. Members that a file sets have that key's name. */
#pragma once

#include "room/sim/arena/geometry.h"

enum {
    MAX_WEAPONS = 48,
    MAX_PRESETS = 48,
    MAX_FACTIONS = 16,
    MAX_MAPS = 32,
    MAX_MAP_TILES = 128, /* each way */
    TILE_SIZE = 40 * UNIT,
    MAX_VEHICLES = 32,
    MAX_CALLOUTS = 12,
    MAX_LINEUP = 8,
    TEAM_SIDES = 2,
    ZONES = 3,
    USUAL_SPAWN_POINTS = 8, /* of a map, for which its zones are placed */
    NO_FACTION = -1,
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

enum theatre {
    THEATRE_SEA,
    THEATRE_LAND,
    THEATRE_COUNT
};

enum guidance {
    GUIDANCE_NONE,
    GUIDANCE_HOMING, /* steers toward the enemy at the smallest angle from its heading */
    GUIDANCE_AMBUSH, /* lies still, and chases an enemy for as long as that one is in range */
};

enum launch_kind {
    LAUNCH_FIRED,
    LAUNCH_DROPPED,
    LAUNCH_CALLED, /* onto a place on the map */
};

enum weapon_action {
    WEAPON_CONTACT, /* bursts on the first hull that it meets */
    WEAPON_FUSE,    /* passes hulls by, and bursts when its lifetime ends */
    WEAPON_SMOKE,   /* blocks sight within its blast radius */
    WEAPON_DECOY,   /* draws the enemy's guided weapons from within its seek range */
};

struct weapon {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    char abbreviation[17];
    int32_t launch;
    int32_t guidance;
    int32_t action;
    int32_t load_time; /* ticks */
    int32_t lifetime;  /* ticks, or 0 for the whole round */
    int32_t speed;
    int32_t turn_rate;
    int32_t seek_range;
    int32_t radius;
    int32_t damage;
    int32_t piercing; /* percent of armour that it ignores */
    int32_t blast_radius;
    int32_t reach; /* how far from its vehicle it can be called */
};

/* A tube or a gun. */
struct mount_design {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    struct point at;
    int32_t facing;
    int32_t length; /* from `at` to the muzzle */
    int32_t slack;  /* how far off its line a shot may be laid */
    bool reloads;   /* by itself, from the start and after each shot, selected or not */
    weapon_id weapons[WEAPONS_PER_MOUNT];
    int seat; /* that controls it, or -1 */
};

struct seat_design {
    char name[TITLE_SIZE];
    bool drives;
    bool marks;
    int32_t traverse; /* the turn rate of its turret, which carries its mounts; 0 for none */
    int32_t sight;
    uint8_t mounts[MAX_MOUNTS]; /* those that it controls, in the order of its keys */
    int mount_count;
    int stands_in_for; /* a seat whose turret and mounts it works while that is empty, or -1 */
};

/* A kind of vehicle. */
struct preset {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    int32_t theatre;
    int faction;          /* NO_FACTION if anyone may have it */
    int32_t armour_front; /* percent of damage that is stopped */
    int32_t armour_side;
    int32_t armour_rear;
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
    int32_t ocean_percent; /* the large ocean's width and height, of the sea's */
    int32_t volcano_every; /* ticks */
    int32_t volcano_warning;
    int32_t volcano_radius;
};

struct faction {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    char motto[2 * TITLE_SIZE];
};

enum tile {
    TILE_OPEN,
    TILE_FOREST,
    TILE_WATER,
    TILE_WALL
};

struct land_map {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    int columns;
    int rows;
    struct point spawns[MAX_VEHICLES]; /* the two sides' by turns */
    int spawn_count;
    struct point zones[ZONES];
    int zone_count; /* that its file has; all get theirs with the expansion */
    uint8_t tiles[MAX_MAP_TILES][MAX_MAP_TILES];
};

/* What bots do on hearing a callout from their crew. */
enum bot_command {
    BOT_COMMAND_NONE,
    BOT_COMMAND_ADVANCE,
    BOT_COMMAND_HALT,
    BOT_COMMAND_RETREAT,
    BOT_COMMAND_HOLD_FIRE,
    BOT_COMMAND_OPEN_FIRE
};

struct callout {
    char text[TITLE_SIZE];
    int32_t command;
};

struct mode_rules {
    int32_t aftermath;      /* ticks that a Standard round goes on after it is decided */
    int32_t respawn_shield; /* ticks */
    int32_t seat_change;    /* ticks before a seat that was changed to gives orders */
    int32_t mark_time;
    int32_t forest_sight; /* how far anyone sees into or through forest */
};

/* What a theatre's playlist is played with. */
struct lineup {
    preset_id presets[MAX_LINEUP]; /* the spawn points take them by turns */
    int preset_count;
    int maps[MAX_MAPS];
    int map_count;
};

/* The rules of rooms that are not classic. */
struct expansion {
    bool is_present;
    int32_t respawn_delay; /* ticks */
    int32_t waypoint_time;
    int32_t stand_in_percent; /* of the usual time to load */
    int32_t zone_radius;
    int32_t capture_time; /* ticks that one vehicle takes for a zone that nobody holds */
    int32_t points_to_win;
    struct lineup lineups[THEATRE_COUNT];
};

/* How many of each come before the expansion's. Classic rooms use only those. */
struct classic_counts {
    int weapons;
    int presets;
    int maps;
};

struct ruleset {
    struct weapon weapons[MAX_WEAPONS + 1];
    int weapon_count; /* the highest id */
    struct preset presets[MAX_PRESETS];
    int preset_count;
    preset_id classic_preset;
    struct sea sea;
    struct mode_rules modes;
    struct faction factions[MAX_FACTIONS];
    int faction_count;
    struct callout callouts[MAX_CALLOUTS];
    int callout_count;
    int map_count;
    struct classic_counts classic;
    struct expansion expansion;
    struct land_map maps[MAX_MAPS];
};

static inline int32_t preset_astern_speed(const struct preset *preset)
{
    return preset->top_speed * preset->astern_percent / 100;
}

/* It reloads so fast that it fires for as long as its key is held. */
static inline bool weapon_is_automatic(const struct weapon *weapon)
{
    return weapon->load_time <= TICKS_PER_S / 2;
}

/* The whole changing state of a match: a plain struct without pointers, so that copying it saves
 * it. Timers hold the tick on which they end, which leaves a quiet world unchanged by time. */
#pragma once

#include <stddef.h>

#include "room/sim/arena/terrain_generator.h"

enum {
    /* Sent in MATCH_BEGIN. Raise it whenever a step can give another result. */
    SIM_VERSION = 1,
    MAX_PLAYERS = 64,
    SHOTS_PER_VEHICLE = 10,
    NOBODY = UINT8_MAX, /* as a player or a vehicle */
};

typedef uint8_t player_index;
typedef uint8_t vehicle_index;
typedef uint32_t vehicle_set;

enum phase {
    PHASE_FREEZE,
    PHASE_PLAY,
    PHASE_AFTERMATH,
    PHASE_OVER
};
enum vehicle_state {
    VEHICLE_ABSENT,
    VEHICLE_ALIVE,
    VEHICLE_WRECKED,
    VEHICLE_HIDDEN /* only in a view: somewhere out of sight */
};

/* Where a hull is, with its standing orders and the rates at which it obeys them. */
struct motion {
    struct point at;
    int16_t heading;
    int16_t speed;
    int16_t heading_goal; /* ignored while the rudder is over */
    int16_t speed_goal;
    int16_t turn_rate;
    int16_t acceleration;
    int8_t rudder; /* -1 or 1 to keep turning left or right */
};

struct mount {
    int32_t ready_tick;
    weapon_id weapon; /* loading until ready_tick; WEAPON_NONE when empty */
};

struct seat {
    int32_t ready_tick; /* before which whoever has just come to it gives no orders */
    int16_t bearing;    /* of its turret, on the map and not on the hull */
    int16_t bearing_goal;
    int8_t traverse; /* -1 or 1 to keep turning */
    player_index player;
    uint8_t selected;     /* which of this seat's mounts */
    uint8_t follows_hull; /* its turret does, and `bearing_goal` is then from the hull's heading */
};

struct vehicle {
    struct motion motion;
    int32_t shield_ends_tick;
    int32_t mark_ends_tick;
    int32_t returns_tick; /* of a wreck, in a mode where those return */
    int32_t waypoint_ends_tick;
    int16_t waypoint;   /* a place, which its whole side sees until then */
    vehicle_index mark; /* an enemy that its whole side sees until then */
    int16_t hit_points;
    int16_t frags; /* this round */
    uint8_t state;
    preset_id preset;
    uint8_t side; /* vehicles of different sides are enemies */
    uint8_t life; /* counts its respawns, so that a viewer can tell one from a move */
    struct mount mounts[MAX_MOUNTS];
    struct seat seats[MAX_SEATS];
};

struct shot {
    struct point at;
    int32_t ends_tick;
    uint32_t serial; /* the server's alone */
    int16_t heading;
    int16_t speed;
    weapon_id weapon;
    vehicle_index owner;
    vehicle_index quarry; /* whom an ambush is chasing */
    uint8_t armed;        /* it has cleared its owner's hull */
};

struct zone {
    int16_t progress; /* toward side 0 if positive, and side 1 if negative, up to `capture_time` */
    uint8_t holder;   /* a side plus 1, or 0 for neither */
};

struct world {
    uint64_t secret_random; /* the server's alone */
    uint32_t next_serial;   /* the server's alone */
    uint32_t map_seed;
    int32_t tick;
    int32_t round; /* from 1 */
    int32_t phase_ends_tick;
    struct point volcano;
    int32_t volcano_erupts_tick; /* it bubbles until then */
    struct zone zones[ZONES];
    int32_t side_points[TEAM_SIDES];
    bool is_expanded; /* as the options say; otherwise the expansion's fields stay zero */
    uint8_t phase;
    uint8_t contested; /* the round began with more than one side */
    uint16_t vehicle_count;
    uint16_t shot_count;
    struct vehicle vehicles[]; /* one per spawn point, and after them the shots, oldest first */
};

/* What a world is stepped against. Owned by the thread that steps, since the terrain is a cache
 * that follows the world's map seed. */
struct arena {
    const struct ruleset *rules;
    struct game_options options;
    struct terrain terrain;
};

/* Makes the terrain that of this world's round. */
void arena_follow(struct arena *arena, const struct world *world);

/* The bytes to allocate for a world. */
size_t world_size(int vehicle_count);

/* For one that is only kept, and so needs no room for more shots. */
size_t world_size_with_shots(int vehicle_count, int shot_count);

/* An empty world before its first round. */
void world_init(struct world *world, const struct game_options *options);

/* An empty one of the same match as another, which may be itself. */
void world_clear(struct world *world, const struct world *like, int32_t tick);
void world_copy(struct world *to, const struct world *from);

vehicle_set world_survivors(const struct world *world);
int world_count_living_sides(const struct world *world);

/* False if the player holds no seat. */
bool world_find_seat(const struct world *world, player_index player, int *vehicle, int *seat);

static inline struct shot *world_shots(const struct world *world)
{
    return (struct shot *)(world->vehicles + world->vehicle_count);
}

static inline int world_shot_capacity(const struct world *world)
{
    return world->vehicle_count * SHOTS_PER_VEHICLE;
}

static inline const struct preset *arena_preset(const struct arena *arena,
                                                const struct vehicle *vehicle)
{
    return &arena->rules->presets[vehicle->preset];
}

static inline bool mount_is_ready(const struct mount *mount, int32_t tick)
{
    return mount->weapon != WEAPON_NONE && tick >= mount->ready_tick;
}

static inline vehicle_set vehicle_bit(int vehicle)
{
    return UINT32_C(1) << vehicle;
}

static inline bool vehicle_has_mark(const struct vehicle *vehicle, int32_t tick)
{
    return tick < vehicle->mark_ends_tick;
}

static inline bool vehicle_has_waypoint(const struct vehicle *vehicle, int32_t tick)
{
    return tick < vehicle->waypoint_ends_tick;
}

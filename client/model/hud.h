/* What the instruments around a match's map show. It is filled on the stack for one frame, and
 * points into the scene, the rules and the options. */
#pragma once

#include "client/options/options.h"
#include "client/scene/scene.h"

enum {
    SELECTABLE_MOUNTS = 2
};

struct hud_round {
    int number;
    int count;          /* 0 for no limit */
    const char *mode;   /* or the playlist, by which the player knows it */
    const char *region; /* that a battle is for, which the caller fills in; or NULL */
    int seconds_left;
    bool is_ending;
};

/* The player's own team comes first. */
struct hud_teams {
    bool is_shown;
    const char *names[TEAM_SIDES];
    int scores[TEAM_SIDES];
    int goal; /* the score that wins, or 0 */
    const struct scene_zone *zones;
    int zone_count;
};

enum load_state {
    LOAD_EMPTY,
    LOAD_LOADING,
    LOAD_READY
};

struct hud_mount {
    const char *name;
    const char *key;  /* that selects or calls it; or NULL */
    const char *load; /* the weapon's abbreviation, or "empty" */
    enum load_state state;
    double seconds_left;
    double progress; /* 1 or more once it is ready */
    bool is_selected;
};

/* A weapon that the selected mount can load. */
struct hud_weapon {
    const char *name;
    const char *abbreviation;
    const char *key;
};

enum station_kind {
    STATION_LOOKOUT,
    STATION_COMMAND, /* a lookout with a cursor, who may have something to call */
    STATION_GUNS,
    STATION_TUBES
};

/* What the player's own seat works. */
struct hud_station {
    enum station_kind kind;
    bool drives;
    bool can_fire;
    const char *fire_key;
    const char *waypoint_key;
    const char *turret_keys[2]; /* NULL unless the driver works one */
    struct hud_mount mounts[MAX_MOUNTS];
    int mount_count;
    struct hud_weapon weapons[WEAPONS_PER_MOUNT];
    int weapon_count;
    int enemies_in_sight;
    bool has_mark;
    int mark_seconds;
};

/* Speeds are in units a second, and directions in compass degrees. */
struct hud_motion {
    int speed;
    int speed_goal;
    int heading;
    int heading_goal;
    float heading_radians;
    int rudder; /* negative to the left */
    bool shows_turret;
    int turret;
    int turret_goal;
};

struct hud_health {
    bool is_shown;
    bool is_low;
    int points;
    double share;
};

struct hud_seat {
    const char *name;
    const char *key;
    const char *holder; /* or NULL */
    bool is_own;
    bool is_changing; /* the player is still on the way to it */
};

struct hud {
    struct hud_round round;
    struct hud_teams teams;
    bool is_alive; /* only then are the station and the motion filled in */
    struct hud_station station;
    struct hud_motion motion;
    struct hud_health health;
    struct hud_seat seats[MAX_SEATS];
    int seat_count;                           /* 0 in a vehicle for one */
    const struct feed_line *feed[FEED_LINES]; /* newest first */
    int feed_count;
};

/* The scene must have a picture. */
void hud_build(struct hud *hud, const struct scene *scene, const struct play *play,
               const struct options *options);

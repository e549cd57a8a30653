/* One frame's picture of a match, in units and radians, for any kind of display. Everything in it
 * is at one moment, between two ticks, and a correction is spread over a few frames. */
#pragma once

#include "client/match/play.h"

enum {
    AIM_UNITS = 380,                /* the length of the line of fire */
    SHELL_SPEED = 400 * UNIT_PER_S, /* a shot this fast is drawn as a shell */
    THREAT_MARKS = 3,               /* that point to where a hit came from */
};

struct spot {
    float x;
    float y;
};

struct scene_vehicle {
    const struct vehicle *vehicle;
    const struct preset *preset;
    struct spot at;
    float heading;
    enum allegiance allegiance;
    bool shielded;
    bool marked; /* by the viewer's side */

    /* What is left of the last corrections. */
    struct spot slip;
    float heading_slip;
};

struct scene_shot {
    const struct weapon *weapon;
    struct spot at;
    float heading;
    bool moving;
    enum allegiance allegiance;
};

struct scene_zone {
    struct spot at;
    float radius;
    bool is_held;
    enum allegiance leaning; /* its holder's, or else that of the side that is taking it */
    float share;             /* how far it leans, from 0 to 1 */
};

/* A zeroed one is ready. Its pointers last until the client next takes a datagram or an order. */
struct scene {
    const struct world *world;
    const struct terrain *terrain;
    struct scene_vehicle vehicles[MAX_VEHICLES];
    struct scene_shot shots[MAX_VEHICLES * SHOTS_PER_VEHICLE];
    int shot_count;
    const struct scene_vehicle *own; /* or NULL */
    int seat;
    int station; /* the seat whose turret and mounts are worked from that one */
    struct scene_zone zones[ZONES];
    int zone_count;
    int own_zone;          /* that the own vehicle is in, or -1 */
    float seconds_to_land; /* for the own hull if it held its course; negative if it is safe */
    int64_t at_ms;
};

/* After each snapshot: notes how far it moved each vehicle, to be smoothed away. */
void scene_take_correction(struct scene *scene, struct prediction *prediction);

/* False until the match has sent its first snapshot. */
bool scene_update(struct scene *scene, struct play *play, int64_t now_ms);

static inline struct spot spot_of(struct point point)
{
    return (struct spot){(float)point.x / UNIT, (float)point.y / UNIT};
}

static inline struct point point_of(struct spot spot)
{
    return (struct point){(int32_t)(spot.x * UNIT), (int32_t)(spot.y * UNIT)};
}

float scene_radians(int32_t angle);
struct spot spot_along(struct spot from, float heading, float distance);

/* Whole seconds until a tick, rounded up. */
int scene_seconds_until(const struct world *world, int32_t tick);

/* From 0 at north. */
int scene_compass_degrees(int32_t angle);

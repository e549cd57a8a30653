/* Turns key presses into orders.
 *
 * Where releases are reported, a held key acts until it is let go. Elsewhere each press moves the
 * order one step, and key repeat keeps the order only just ahead of the hull, so that the hull
 * stops about where it was when the key came up. */
#pragma once

#include "client/input/action.h"
#include "client/input/key.h"
#include "client/match/cursor.h"

/* A zeroed one is ready. */
struct helm {
    /* How long a picture takes to reach the player's eyes and a key to come back. */
    int sight_delay_ms;

    struct map_cursor cursor;
    bool held[ACTION_COUNT];
    int64_t renewed_ms;
    int64_t aimed_ms;

    enum action last_tap;
    int64_t last_tap_ms;
    int repeats;

    /* The heading to settle on if the repeats stop now. */
    bool settles;
    int32_t settle_heading;
    int64_t settle_ms;
};

/* Returns whether the vehicle could act on it. */
bool helm_stroke(struct helm *helm, struct prediction *prediction, enum action action,
                 enum stroke stroke, int64_t now_ms);

/* For when the keys' releases will go elsewhere, as on losing focus. */
void helm_release_all(struct helm *helm, struct prediction *prediction, int64_t now_ms);

/* Once a frame. */
void helm_update(struct helm *helm, struct prediction *prediction, int64_t now_ms);

/* Brings the seat's turret or cursor, if it has one, to where a mouse points. It may be called
 * every frame. */
void helm_aim(struct helm *helm, struct prediction *prediction, struct point place, int64_t now_ms);

/* Steers toward a place or, from a commander's seat, makes it the waypoint. */
void helm_head_for(struct helm *helm, struct prediction *prediction, struct point place,
                   int64_t now_ms);

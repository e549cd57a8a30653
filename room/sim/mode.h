/* The game modes, as one table. Everything that differs between modes is a member of a row, so no
 * other file asks which mode it is in. */
#pragma once

#include "room/sim/world.h"

/* The numbers are on the wire and in replays, so add only at the end. */
enum mode {
    MODE_STANDARD,
    MODE_DEATHMATCH,
    MODE_COUNT
};

/* What a side has done by the end of a round. */
struct side_record {
    int32_t frags;
    int32_t survived_until_tick; /* INT32_MAX if one of its vehicles was never lost */
};

struct mode_design {
    const char *name;     /* in settings, JSON and the database, and on screens */
    const char *summary;  /* for the lobby */
    const char *constant; /* its name in the protocol's reference */
    const char *doc;      /* and its words there */

    bool respawns;      /* a wreck respawns on the next tick */
    bool has_aftermath; /* a round plays on for a moment after it is decided */

    /* Whether the round is over before its time is up. NULL if only time ends it. */
    bool (*is_decided)(const struct world *world);

    /* Who would win if the round ended now. */
    vehicle_set (*winners)(const struct world *world);

    /* What sides are ranked and rated by. Higher is better, and none is negative. */
    int32_t (*standing)(const struct side_record *side);
};

/* A mode from a later version gets Standard's row. */
const struct mode_design *mode_get(int mode);

/* Such as "deathmatch", or "unknown" for a mode from a later version. */
const char *mode_name(int mode);

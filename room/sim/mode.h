/* The game modes, as one table. Everything that differs between modes is a member of a row, so no
 * other file asks which mode it is in. */
#pragma once

#include "room/sim/event.h"

/* The numbers are on the wire and in replays, so add only at the end. */
enum mode {
    MODE_STANDARD,
    MODE_DEATHMATCH,
    MODE_CONQUEST,
    MODE_COUNT,
    CLASSIC_MODE_COUNT = MODE_CONQUEST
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

    const char *goal; /* for a newcomer, in a match */

    bool respawns;      /* wrecks return */
    bool has_aftermath; /* a round plays on for a moment after it is decided */
    bool has_zones;     /* and so needs teams */

    /* Whether the round is over before its time is up. NULL if only time ends it. */
    bool (*is_decided)(const struct arena *arena, const struct world *world);

    /* With teams, the side that has more of this wins. */
    int32_t (*side_score)(const struct world *world, int side);

    /* Without teams: who would win if the round ended now, and what sides are ranked and rated by.
     * Higher is better, and none is negative. */
    vehicle_set (*winners)(const struct world *world);
    int32_t (*standing)(const struct side_record *side);
};

/* A mode from a later version gets Standard's row. */
const struct mode_design *mode_get(int mode);

/* Such as "deathmatch", or "unknown" for a mode from a later version. */
const char *mode_name(int mode);

/* How the round would end now. */
struct outcome mode_outcome(const struct arena *arena, const struct world *world);

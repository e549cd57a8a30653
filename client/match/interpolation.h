/* The recent snapshots, and the world between two of them. It needs no simulation, so it serves
 * where that is of another version. */
#pragma once

#include "room/sim/world.h"

enum {
    INTERPOLATION_DEPTH = 16
};

struct interpolation {
    struct world *snapshots[INTERPOLATION_DEPTH]; /* a ring */
    int64_t count;

    double arrival_ms; /* local time plus this is the match time of a snapshot as it arrives */
    double spread_ms;
    double shown_ticks;
};

void interpolation_init(struct interpolation *interpolation, int vehicle_count);
void interpolation_destroy(struct interpolation *interpolation);

/* Each must be of a later tick than the last. */
void interpolation_add(struct interpolation *interpolation, const struct world *snapshot,
                       int64_t now_ms);

/* The moment to show, in ticks: just so far back that the next snapshot has usually come. It stops
 * a little after the newest, and never goes back. */
double interpolation_read_clock(struct interpolation *interpolation, int64_t now_ms);

void interpolation_sample(const struct interpolation *interpolation, int32_t tick,
                          struct world *world);

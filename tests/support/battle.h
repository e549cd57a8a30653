/* A world to try rules on. Player n drives vehicle n, and lengths are in units. */
#pragma once

#include "room/sim/mode.h"
#include "room/sim/step.h"
#include "tests/support/test.h"

/* The keys of the weapons, less one. */
enum {
    TORPEDO,
    HOMING_TORPEDO,
    MINE,
    HOMING_MINE
};
enum {
    FORE,
    AFT
};

struct battle {
    struct arena arena;
    struct world *world;
    struct vehicle *vehicles;
    struct order orders[256]; /* for the next step */
    int order_count;
    struct event_list events; /* of the last step */

    int deaths[MAX_VEHICLES];
    int causes[MAX_VEHICLES]; /* of the last death */
    int rounds_over;
    vehicle_set winners;
    int winning_side;
};

/* On a generated map. */
struct battle *battle_on_map(struct game_options options, uint32_t seed);

/* With these presets and so many in each crew. Seat s of vehicle v is player v * MAX_SEATS + s. */
struct battle *battle_of_crews(struct game_options options, uint32_t seed,
                               const char *const *presets, const int *crew_sizes);

/* Under way at once, for two minutes, on a sea without islands. */
struct battle *battle_new(enum mode mode, int vehicle_count);

/* With the newer rules, in two teams by turns, and a driver alone in each of the lineup's first
 * vehicle. The sea or the land is empty, and nobody is shielded. */
struct battle *battle_expanded(enum mode mode, enum theatre theatre, int vehicle_count);

void battle_set_position(struct battle *battle, int vehicle, int x, int y, int degrees);
void battle_add_island(struct battle *battle, int x, int y, int radius);
void battle_order(struct battle *battle, int player, enum order_kind kind, int value);
void battle_run(struct battle *battle, int ticks);

/* Fires at once from a tube, without the wait for loading. Returns the shot. */
struct shot *battle_fire(struct battle *battle, int vehicle, int tube, int weapon);

static inline bool battle_alive(const struct battle *battle, int vehicle)
{
    return battle->vehicles[vehicle].state == VEHICLE_ALIVE;
}

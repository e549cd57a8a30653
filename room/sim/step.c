#include "room/sim/step.h"

#include "room/sim/arena/random.h"
#include "room/sim/obey.h"
#include "room/sim/round.h"
#include "room/sim/shot.h"
#include "room/sim/vehicle.h"
#include "room/sim/zone.h"

static void advance_volcano(struct step *step)
{
    struct world *world = step->world;
    const struct sea *sea = &step->arena->rules->sea;
    if (world->tick == world->volcano_erupts_tick) {
        vehicle_erupt(step, (struct circle){world->volcano, sea->volcano_radius});
    } else if (world->tick > world->volcano_erupts_tick && world->tick % sea->volcano_every == 0) {
        world->volcano.x = random_between(&world->secret_random, 0, step->arena->terrain.size.x);
        world->volcano.y = random_between(&world->secret_random, 0, step->arena->terrain.size.y);
        world->volcano_erupts_tick = world->tick + sea->volcano_warning;
    }
}

void step_run(struct step *step, const struct order *orders, int order_count)
{
    struct world *world = step->world;
    arena_follow(step->arena, world);
    step->surprises = 0;
    step->blast_reports = 0;
    world->tick++;

    for (int i = 0; i < order_count; i++) {
        obey_order(step, &orders[i]);
    }

    if (world->phase == PHASE_PLAY || world->phase == PHASE_AFTERMATH) {
        struct point moved[MAX_VEHICLES];
        vehicle_move_all(step, moved);
        shot_move_all(step, moved);
        if (step->arena->terrain.land == NULL) {
            vehicle_collide_all(step);
        }
        if (step->arena->options.has_zones && !step->predicting) {
            zone_advance_all(step);
        }
        if (step->arena->options.volcanoes && !step->predicting) {
            advance_volcano(step);
        }
    }
    round_advance(step);
}

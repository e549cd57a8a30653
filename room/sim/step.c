#include "room/sim/step.h"

#include "room/sim/round.h"
#include "room/sim/shot.h"
#include "room/sim/vehicle.h"

void step_report(struct step *step, struct event event)
{
    if (step->events != NULL) {
        event.tick = step->world->tick;
        step->events->events[step->events->count++] = event;
    }
}

void step_run(struct step *step, const struct order *orders, int order_count)
{
    struct world *world = step->world;
    arena_follow(step->arena, world);
    step->surprises = 0;
    world->tick++;

    for (int i = 0; i < order_count; i++) {
        order_apply(step, &orders[i]);
    }

    if (world->phase == PHASE_PLAY || world->phase == PHASE_AFTERMATH) {
        struct point moved[MAX_VEHICLES];
        vehicle_move_all(step, moved);
        shot_move_all(step, moved);
        vehicle_collide_all(step);
    }
    round_advance(step);
}

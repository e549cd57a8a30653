/* Advances a world by one tick. The result depends on the arguments alone, so the same call serves
 * the server, prediction, bots and tests. */
#pragma once

#include "room/sim/event.h"
#include "room/sim/order.h"

struct step {
    struct world *world;
    struct arena *arena;
    struct event_list *events; /* may be NULL */

    /* A client's guess, in which nobody is harmed and no round ends. */
    bool predicting;

    /* Set by the step: the vehicles that changed in a way that others couldn't foresee. */
    vehicle_set surprises;
};

void step_run(struct step *step, const struct order *orders, int order_count);

/* For the parts of a step. */
void step_report(struct step *step, struct event event);

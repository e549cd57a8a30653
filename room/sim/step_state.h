/* What the parts of a step work on, and how they report what happened. */
#pragma once

#include "room/sim/event.h"

struct step {
    struct world *world;
    struct arena *arena;
    struct event_list *events; /* may be NULL */

    /* A client's guess, in which nobody is harmed and no round ends. */
    bool predicting;

    /* Set by the step: the vehicles that changed in a way that clients couldn't predict. */
    vehicle_set surprises;
    int blast_reports;
};

static inline void step_report(struct step *step, struct event event)
{
    if (step->events != NULL) {
        event.tick = step->world->tick;
        step->events->events[step->events->count++] = event;
    }
}

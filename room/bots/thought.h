/* One decision of a bot: its view, and the orders so far. Internal to the bots. */
#pragma once

#include "room/bots/bot_state.h"

struct skill_profile {
    int thought_ticks;   /* between two looks */
    int32_t aim_error;   /* the most that its aim is off */
    int lead_percent;    /* of a target's motion that it allows for */
    int32_t alert_range; /* at which it notices a weapon */
    int32_t firing_range;
    int speed_percent;
    int hesitation_ticks; /* that a loaded weapon waits */
    int wariness;         /* how much it minds lying in front of an enemy's bow */
    int truce_s;          /* that it holds its fire at the start of a round, to give people time */
};

struct thought {
    struct bot *bot;
    const struct skill_profile *profile;
    const struct arena *arena;
    const struct world *view;
    const struct vehicle *own;
    const struct preset *preset;
    int vehicle;
    int seat;
    int station;                  /* the seat whose turret and mounts it works */
    const struct vehicle *target; /* or NULL */
    bool is_gentle;               /* with that target */

    /* A zone or a waypoint, which it makes for even in a fight. Its radius is 0 if there is none.
     */
    struct circle errand;

    struct order *orders;
    int order_count;
};

void thought_order(struct thought *thought, enum order_kind kind, int32_t value);

/* Every order makes the shard send snapshots, so a turn of no more than `slack` waits. */
enum {
    USUAL_SLACK = 3 * DEGREE
};
void thought_steer(struct thought *thought, int32_t slack, int32_t heading, int32_t speed);

bool thought_is_enemy(const struct thought *thought, const struct vehicle *vehicle);
bool thought_line_is_clear(const struct thought *thought, struct point from, struct point to);

/* What the crew has asked of whoever drives, if that still stands. */
enum bot_command thought_movement(const struct thought *thought);

static inline bool thought_has_errand(const struct thought *thought)
{
    return thought->errand.radius > 0;
}

/* Far enough inside to stop, or just inside with another vehicle in the way. */
bool thought_has_arrived(const struct thought *thought);

/* The battle that the player's room fights, in words: what it is for, and what it did to the map.
 * Each line is empty if it doesn't apply, as in a room that fights for no region. */
#pragma once

#include "client/model/banner.h"
#include "client/session/war.h"

struct battle_report {
    int region;       /* or NO_REGION, if the match was no battle */
    bool has_holds;   /* the shard has answered, and the battle counted */
    int owner_before; /* if so, a side */
    int owner_after;
    int hold_before;
    int hold_after;
    struct banner outcome; /* "Granite Union takes Millwater!", or that it is awaited */
    struct banner advice;  /* what that leaves to do, or why it counted for less */
};

/* NULL if the room fights for none. */
const char *war_battle_region_name(const struct client *client);

/* "Attacking Millwater for Granite Union" */
struct banner war_battle_cause(const struct client *client);

/* What leaving the match now would cost. */
struct banner war_battle_leaving_cost(const struct client *client);

struct battle_report war_battle_report(const struct client *client);

/* One region of the war: what there is to know before fighting for it, and which lies where. Each
 * function needs a client for which war_is_on(). */
#pragma once

#include "client/model/banner.h"
#include "client/session/war.h"

/* A line that doesn't apply is empty. */
struct region_details {
    const char *name;
    int owner; /* a side */
    int hold;
    bool is_home;
    bool is_front;
    const char *verb;          /* "Attack", "Defend" or, without a side, "Fight for" */
    struct banner status;      /* "Held by Granite Union" */
    struct banner battlefield; /* "Tanks: The old mill" */
    struct banner fighters;    /* "2 of us, 1 of them" */
    struct banner garrison;    /* "Enemy bots: hard" */
    struct banner stakes;      /* what a win would do today, or why there can be none */
};

struct region_details war_region_describe(const struct client *client, int region);

int war_region_count_fighters(const struct region_listing *region);

/* On the front: where most people are, or else the enemy's that is nearest to falling. */
int war_region_most_urgent(const struct client *client);

/* The next on the front, from the top of the map down if `way` is 1, or up if it is -1. */
int war_region_next_on_front(const struct client *client, int from, int way);

/* The nearest in a direction such as (1, 0) for right, or `from` if there is none. */
int war_region_toward(const struct campaign *campaign, int from, int right, int down);

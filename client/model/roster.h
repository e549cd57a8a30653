/* A lobby's members, spawn points and seats, as rows. */
#pragma once

#include "client/session/requests.h"

struct member_row {
    const char *name;
    const char *status; /* such as "owner" or "not ready"; NULL in a room without an owner */
    bool has_tick;      /* the status is a person's "ready" */
    bool is_ready;      /* or is the owner */
    bool is_own;
    int point;        /* negative without one */
    const char *team; /* "A", "B" or "" */
};

struct point_row {
    int state; /* an enum point_state */
    const char *state_name;
    const char *team;
    const char *vehicle; /* "" while it is empty */
    bool is_own;
};

struct seat_row {
    const char *name;
    const struct member_row *holder; /* or NULL */
};

struct roster {
    bool has_crews;
    struct member_row members[MAX_ROOM_MEMBERS];
    int member_count;
    struct point_row points[MAX_ROOM_POINTS];
    int point_count;
    struct seat_row seats[MAX_SEATS]; /* of the chosen point */
    int seat_count;
};

void roster_build(struct roster *roster, const struct client *client, int chosen_point);

/* A state from a newer shard counts as POINT_FULL. */
int roster_point_state(const struct room_view *room, int point);

/* Negative if the player has none. */
int roster_own_point(const struct client *client);

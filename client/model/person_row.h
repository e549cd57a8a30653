/* Someone in the list of people, in words. */
#pragma once

#include "client/model/banner.h"

struct person_row {
    char name[NAME_SIZE]; /* with any label */
    const char *tie;      /* to the player, such as "friend"; or "" */
    enum tone tie_tone;
    char place[NAME_SIZE + 48];
    const char *way_there; /* "join", "watch", "here" or "" */
    bool has_way;          /* it is one of the first two */
    bool is_offline;
    bool is_own;
};

struct person_row person_row_of(const struct person_listing *person);

/* The player's own, which tells what they have chosen. */
struct person_row person_row_of_self(const struct player_record *own, const struct people *people);

/* The shard screen's rooms and matches as rows, and the player's record as a line. */
#pragma once

#include "proto/message.h"

enum {
    RECORD_LINE_SIZE = NAME_SIZE + 96
};

struct listing_row {
    const char *name;
    const char *owner;
    const char *theatre;
    const char *game; /* its mode, or "teams" */
    int seats_taken;
    int seats;
    bool is_full;
    bool has_password;
    bool is_running;
    bool is_joined; /* by choosing it, and otherwise watched */
};

/* The rooms come first, and then the matches. */
struct listing_row listing_get_row(const struct shard_screen *shard, int index);

/* `gap` goes after the name, and `small_gap` between the figures. */
void listing_format_record(char line[RECORD_LINE_SIZE], const struct player_record *record,
                           const char *gap, const char *small_gap);

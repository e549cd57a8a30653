/* The shard screen's rooms and matches as rows, and the player's record as a line. */
#pragma once

#include "client/model/banner.h"
#include "client/session/state.h"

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
    bool is_standing;
    bool has_roster;
};

/* The rooms come first, and then the matches. */
struct listing_row listing_get_row(const struct shard_screen *shard, int index);

/* What is special about that row, such as "Starts in 4:05, for Millwater"; or empty. */
struct banner listing_get_note(const struct client *client, int index, int64_t now_ms);

/* `gap` goes after the name, and `small_gap` between the figures. */
void listing_format_record(char line[RECORD_LINE_SIZE], const struct player_record *record,
                           const char *gap, const char *small_gap);

/* Its name, and its playlist's if that isn't part of it: Hunt's rooms are named "Quick play". */
struct banner listing_room_title(const struct room_view *room);

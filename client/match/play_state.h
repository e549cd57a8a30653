/* What a client holds of a match, which play.c and news.c keep up to date. */
#pragma once

#include "client/match/prediction.h"
#include "proto/message.h"

enum {
    FEED_LINES = 8,
    FEED_TEXT_SIZE = 2 * NAME_SIZE + 64,
    RECENT_LOSSES = 16,
    HIT_SHOWN_MS = 1200
};

enum allegiance {
    ALLEGIANCE_OWN,
    ALLEGIANCE_ALLY,
    ALLEGIANCE_ENEMY
};

struct play_player {
    bool known;
    bool is_rated; /* by some round of this match */
    double rating_change;
    struct roster_entry entry;
};

enum feed_tone {
    FEED_PLAIN,
    FEED_GOOD,
    FEED_BAD
};

struct feed_line {
    char text[FEED_TEXT_SIZE];
    enum feed_tone tone;
    int64_t at_ms;
};

/* The last that a vehicle took, as far as the player has been told. */
struct recent_hit {
    int64_t at_ms;
    int32_t damage;
    int16_t heading;
    bool bounced;
};

/* What the results are made from. */
struct play_totals {
    int32_t side_wins[TEAM_SIDES];
    int32_t last_scores[TEAM_SIDES];
    int rounds_seen;
    struct match_over ending;
};

struct play {
    struct prediction prediction;
    struct room_settings settings;
    int playlist; /* PLAYLIST_NONE unless the player plays in one */
    struct play_player players[MAX_PLAYERS];
    int64_t began_ms;
    bool is_over;
    int own_rounds; /* finished, with the player in them */
    int rounds_saved;
    struct play_totals totals;

    /* Rings, with counts that only rise. */
    struct feed_line feed[FEED_LINES];
    int feed_count;
    struct point losses[RECENT_LOSSES];
    int loss_count;
    struct recent_hit hits[MAX_VEHICLES];
    uint8_t zone_holders[ZONES]; /* as the feed last had them */

    struct feed_line round_verdict;
    struct feed_line own_fate; /* the last loss that the player suffered or caused */
};

/* NOBODY for one who only watches. */
static inline player_index play_own_player(const struct play *play)
{
    return play->prediction.only_watches ? NOBODY : play->prediction.player;
}

/* The name of whoever has a vehicle's first occupied seat, or "". */
static inline const char *play_vehicle_name(const struct play *play, const struct vehicle *vehicle)
{
    for (int i = 0; i < MAX_SEATS; i++) {
        if (vehicle->seats[i].player != NOBODY) {
            return play->players[vehicle->seats[i].player].entry.name;
        }
    }
    return "";
}

/* NO_SIDE for one who has no seat, or only watches. */
static inline int play_own_side(const struct play *play)
{
    int vehicle;
    int seat;
    const struct world *world = play->prediction.after;
    return world_find_seat(world, play_own_player(play), &vehicle, &seat)
               ? world->vehicles[vehicle].side
               : NO_SIDE;
}

static inline const char *play_side_name(int side)
{
    return side == 0 ? "A" : "B";
}

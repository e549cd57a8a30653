/* A match as one client knows it: the predicted world, the scores, and the news. */
#pragma once

#include "client/match/prediction.h"
#include "proto/message.h"

enum {
    FEED_LINES = 8,
    FEED_TEXT_SIZE = 2 * NAME_SIZE + 64,
    RECENT_LOSSES = 16
};

struct play_player {
    bool known;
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

struct play {
    struct prediction prediction;
    struct room_settings settings;
    struct play_player players[MAX_PLAYERS];
    int64_t began_ms;
    bool is_over;
    int own_rounds; /* finished, with the player in them */
    int rounds_saved;

    /* Rings, with counts that only rise. */
    struct feed_line feed[FEED_LINES];
    int feed_count;
    struct point losses[RECENT_LOSSES];
    int loss_count;

    struct feed_line round_verdict;
    struct feed_line own_fate; /* how the player was last destroyed */
};

struct play *play_new(const struct ruleset *rules, const struct match_begin *begin, int64_t now_ms);
void play_free(struct play *play);

/* Takes the messages that concern a match, and ignores the others. */
void play_take_message(struct play *play, const struct message *message, int64_t now_ms);

/* Keeps the scores. */
void play_forget_news(struct play *play);

/* NOBODY for one who only watches. */
static inline player_index play_own_player(const struct play *play)
{
    return play->prediction.only_watches ? NOBODY : play->prediction.player;
}

/* For one who only watches: moves to the next or last player who has a seat, or between those to
 * the whole map. */
void play_follow_next(struct play *play, int way);

/* The name of whoever has a vehicle's first occupied seat. */
const char *play_vehicle_name(const struct play *play, const struct vehicle *vehicle);

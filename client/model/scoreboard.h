/* A match's scores as rows, best first and team by team. */
#pragma once

#include "client/match/standings.h"
#include "client/model/banner.h"
#include "client/scene/scene.h"

enum {
    RATING_TEXT_SIZE = 16
};

struct score_row {
    const char *name;
    const struct score_line *score;
    bool is_own;

    /* In the full scoreboard. */
    enum tone tone;
    char note[STANDING_NOTE_SIZE];
    char rating_change[RATING_TEXT_SIZE]; /* such as "+1.2"; "" for one who wasn't rated */

    /* In the brief one. */
    bool is_alive;
    enum allegiance allegiance;
};

struct scoreboard {
    struct score_row rows[MAX_PLAYERS];
    int count;
    bool has_ratings;
};

int scoreboard_count_players(const struct play *play);

/* Which of them is the player's own, or 0. */
int scoreboard_own_row(const struct play *play);

/* Everyone. A display that has no room for them all scrolls. */
void scoreboard_build(struct scoreboard *board, const struct play *play);

/* For the list beside the map, in which the player's own row is however few fit. */
void scoreboard_build_brief(struct scoreboard *board, const struct scene *scene,
                            const struct play *play, int max_rows);

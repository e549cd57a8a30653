/* A match's scores as rows, best first. The player's own row is among them however few fit. */
#pragma once

#include "client/match/standings.h"
#include "client/scene/scene.h"

struct score_row {
    const char *name;
    const struct score_line *score;
    bool is_own;
    char note[STANDING_NOTE_SIZE]; /* in the full scoreboard */
    bool is_alive;                 /* in the brief one */
    int vehicle;                   /* of one who is alive */
    enum allegiance allegiance;
};

struct scoreboard {
    struct score_row rows[MAX_PLAYERS];
    int count;
};

int scoreboard_count_players(const struct play *play);
void scoreboard_build(struct scoreboard *board, const struct play *play, int max_rows);

/* For the list beside the map. The match must have a picture. */
void scoreboard_build_brief(struct scoreboard *board, const struct play *play, int max_rows);

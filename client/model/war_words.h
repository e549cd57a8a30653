/* The war as a whole, in words: its front, its season and those who have done most. All but
 * war_words_span() need a client for which war_is_on(). */
#pragma once

#include "client/model/banner.h"
#include "client/session/war.h"

enum {
    SPAN_TEXT_SIZE = 24
};

struct war_summary {
    const char *campaign;
    const char *factions[TEAM_SIDES];
    int regions_held[TEAM_SIDES];
    int own_side;         /* or NO_SIDE */
    int fighters;         /* people in battles now */
    char season[48];      /* "Season 2, 12 days left" */
    struct banner front;  /* "3 fighting for Millwater", or else the region nearest to falling */
    struct banner oath;   /* "You fight for Granite Union", or that the player has yet to choose */
    struct banner before; /* who won the last season; empty in the first */
};

struct honour_row {
    const char *name;
    int side;
    int merit;
    bool is_own;
};

struct war_summary war_words_summary(const struct client *client, int64_t now_ms);

const char *war_words_faction(const struct client *client, int side);

/* This season's leaders, or the last one's honours. Each returns how many. */
int war_words_leaders(const struct client *client, struct honour_row rows[MAX_HONOURS]);
int war_words_honours(const struct client *client, struct honour_row rows[MAX_HONOURS]);

/* "12 days", "5 h 20 min" or, in the last hour, "4:05". */
void war_words_span(char text[SPAN_TEXT_SIZE], int64_t seconds);

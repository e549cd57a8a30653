/* Colours by what they are for, with how each is shown on every kind of terminal. The game paints
 * its own dark background, so a light terminal theme makes no difference. */
#pragma once

#include <stdbool.h>

enum ink {
    INK_PAPER,
    INK_PANEL,
    INK_CHOSEN,
    INK_TEXT,
    INK_BRIGHT,
    INK_DIM,
    INK_FRAME,
    INK_ACCENT,
    INK_GOLD,
    INK_GOOD,
    INK_WAITING,
    INK_BAD,
    INK_OWN,
    INK_ALLY,
    INK_ENEMY,
    INK_AIM,
    INK_OWN_HULL,
    INK_ALLY_HULL,
    INK_ENEMY_HULL,
    INK_DEEP,
    INK_SHALLOW,
    INK_SAND,
    INK_GRASS,
    INK_FOREST,
    INK_ROCK,
    INK_FIELD,
    INK_UNSEEN,
    INK_WALL,
    INK_WOOD,
    INK_TREE,
    INK_POND,
    INK_ZONE,
    INK_WAVE,
    INK_FOAM,
    INK_OLD_FOAM,
    INK_LEAF,
    INK_FIRE,
    INK_EMBER,
    INK_SMOKE,
    INK_FIRST_SIDE, /* these are of the war's two factions */
    INK_FIRST_LAND,
    INK_FIRST_CHOSEN,
    INK_FIRST_SEA,
    INK_SECOND_SIDE,
    INK_SECOND_LAND,
    INK_SECOND_CHOSEN,
    INK_SECOND_SEA,
    INK_COUNT,
};

/* How many colours a terminal has. */
enum {
    BASIC_COLOURS = 8,
    RICH_COLOURS = 256,
    DIRECT_COLOURS = 1 << 24
};

enum basic_colour {
    BASIC_BLACK,
    BASIC_RED,
    BASIC_GREEN,
    BASIC_YELLOW,
    BASIC_BLUE,
    BASIC_MAGENTA,
    BASIC_CYAN,
    BASIC_WHITE
};

struct ink_recipe {
    short rich;         /* of 256 colours */
    short colour_blind; /* the same, with no red against green; 0 if it needs no change */
    short basic;        /* of 8 colours, as text */
    short basic_ground; /* and as a background */
    bool bold;          /* with 8 colours or none */
};

extern const struct ink_recipe ink_recipes[INK_COUNT];

/* One of the 256 colours, from 16 up, as the 0xRRGGBB that a direct-colour terminal takes. */
int ink_direct_colour(int colour);

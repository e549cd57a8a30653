#include "tui-client/term/ink.h"

/* Short, so that the table reads well. */
enum {
    BLACK = BASIC_BLACK,
    RED = BASIC_RED,
    GREEN = BASIC_GREEN,
    YELLOW = BASIC_YELLOW,
    BLUE = BASIC_BLUE,
    CYAN = BASIC_CYAN,
    WHITE = BASIC_WHITE
};

/* clang-format off */
const struct ink_recipe ink_recipes[INK_COUNT] = {
    [INK_PAPER]    = {233, 0,   BLACK,  BLACK,  false},
    [INK_PANEL]    = {235, 0,   BLACK,  BLACK,  false},
    [INK_CHOSEN]   = {24,  0,   BLUE,   BLUE,   false},
    [INK_TEXT]     = {252, 0,   WHITE,  BLACK,  false},
    [INK_BRIGHT]   = {231, 0,   WHITE,  BLACK,  true},
    [INK_DIM]      = {246, 0,   WHITE,  BLACK,  false},
    [INK_FRAME]    = {240, 0,   BLUE,   BLACK,  false},
    [INK_ACCENT]   = {81,  0,   CYAN,   BLACK,  true},
    [INK_GOLD]     = {214, 0,   YELLOW, BLACK,  false},
    [INK_GOOD]     = {83,  81,  GREEN,  GREEN,  true},
    [INK_WAITING]  = {226, 0,   YELLOW, YELLOW, false},
    [INK_BAD]      = {203, 208, RED,    RED,    false},
    [INK_OWN]      = {226, 0,   YELLOW, YELLOW, true},
    [INK_ALLY]     = {83,  87,  GREEN,  GREEN,  false},
    [INK_ENEMY]    = {203, 207, RED,    RED,    true},
    [INK_AIM]      = {143, 0,   YELLOW, BLACK,  false},
    [INK_OWN_HULL]   = {100, 0,  YELLOW, BLACK, false},
    [INK_ALLY_HULL]  = {28,  30, GREEN,  BLACK, false},
    [INK_ENEMY_HULL] = {88,  90, RED,    BLACK, false},
    [INK_DEEP]     = {17,  0,   BLUE,   BLACK,  false},
    [INK_SHALLOW]  = {24,  0,   BLUE,   BLACK,  false},
    [INK_SAND]     = {180, 0,   YELLOW, BLACK,  false},
    [INK_GRASS]    = {64,  0,   GREEN,  BLACK,  false},
    [INK_FOREST]   = {22,  0,   GREEN,  BLACK,  false},
    [INK_ROCK]     = {101, 0,   WHITE,  BLACK,  false},
    [INK_FIELD]    = {236, 0,   YELLOW, BLACK,  false},
    [INK_UNSEEN]   = {234, 0,   BLUE,   BLACK,  false},
    [INK_WALL]     = {242, 0,   WHITE,  BLACK,  false},
    [INK_WOOD]     = {235, 0,   GREEN,  BLACK,  false},
    [INK_TREE]     = {28,  65,  GREEN,  BLACK,  false},
    [INK_POND]     = {17,  0,   BLUE,   BLACK,  false},
    [INK_ZONE]     = {238, 0,   WHITE,  BLACK,  false},
    [INK_WAVE]     = {32,  0,   BLUE,   BLACK,  false},
    [INK_FOAM]     = {159, 0,   CYAN,   BLACK,  false},
    [INK_OLD_FOAM] = {68,  0,   CYAN,   BLACK,  false},
    [INK_LEAF]     = {107, 0,   GREEN,  BLACK,  false},
    [INK_FIRE]     = {220, 0,   YELLOW, YELLOW, true},
    [INK_EMBER]    = {202, 0,   RED,    RED,    true},
    [INK_SMOKE]    = {244, 0,   WHITE,  BLACK,  false},
    [INK_FIRST_SIDE]    = {215, 0, YELLOW, BLACK, false},
    [INK_FIRST_LAND]    = {130, 0, YELLOW, BLACK, false},
    [INK_FIRST_CHOSEN]  = {214, 0, YELLOW, BLACK, false},
    [INK_FIRST_SEA]     = {23,  0, YELLOW, BLACK, false},
    [INK_SECOND_SIDE]   = {183, 0, CYAN,   BLACK, false},
    [INK_SECOND_LAND]   = {97,  0, CYAN,   BLACK, false},
    [INK_SECOND_CHOSEN] = {141, 0, CYAN,   BLACK, false},
    [INK_SECOND_SEA]    = {25,  0, CYAN,   BLACK, false},
};
/* clang-format on */

int ink_direct_colour(int colour)
{
    /* The 256 end with a cube of six levels of red, green and blue, and then 24 greys. */
    enum {
        FIRST_OF_CUBE = 16,
        FIRST_GREY = 232,
        LEVELS = 6
    };
    static const int levels[LEVELS] = {0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};

    if (colour >= FIRST_GREY) {
        return (8 + 10 * (colour - FIRST_GREY)) * 0x010101;
    }

    int index = colour - FIRST_OF_CUBE;
    int rgb = levels[index / (LEVELS * LEVELS)] << 16 | levels[index / LEVELS % LEVELS] << 8 |
              levels[index % LEVELS];

    /* Some entries keep the numbers up to 255 for the palette, so pure blue gets a trace of green.
     */
    return rgb <= 0xFF ? rgb | 0x100 : rgb;
}

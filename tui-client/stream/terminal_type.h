/* What terminfo says of one kind of terminal, read once and kept in a form that is quick to use. It
 * holds no pointers, so one process can read it for another. */
#pragma once

#include <stdbool.h>

#include "tui-client/term/ink.h"

enum {
    TERMINAL_NAME_SIZE = 48,
    CAPABILITY_SIZE = 128,
    COLOUR_CAPABILITY_SIZE = 24,
};

/* A capability that it lacks is empty. */
struct terminal_type {
    char name[TERMINAL_NAME_SIZE]; /* as asked for, even if another stands in */
    int colours;

    char enter[CAPABILITY_SIZE];
    char leave[CAPABILITY_SIZE];
    char clear[CAPABILITY_SIZE];
    char hide_cursor[CAPABILITY_SIZE];
    char show_cursor[CAPABILITY_SIZE];
    char plain[CAPABILITY_SIZE];
    char usual_colours[CAPABILITY_SIZE];
    char bold[CAPABILITY_SIZE];
    char reverse[CAPABILITY_SIZE];
    char address[CAPABILITY_SIZE]; /* still with its parameters */
    char inks[RICH_COLOURS][COLOUR_CAPABILITY_SIZE];
    char grounds[RICH_COLOURS][COLOUR_CAPABILITY_SIZE];

    /* Which of its capabilities are those of ECMA-48, and so can be written without tiparm(). */
    struct {
        bool address;
        bool steps; /* left and right, by a count */
        bool newline_and_backspace;
        bool erase;
        bool colours; /* which can then be set in one sequence */
    } standard;

    bool erases_with_ground;
    bool last_cell_scrolls;
};

/* Reads files, and uses ncurses' one global terminal. A common type stands in for a name that is
 * unknown, odd, or of a terminal that can't move its cursor. False if the host has none of those.
 */
bool terminal_type_load(struct terminal_type *type, const char *name);

/* What moves the cursor to a cell, whether or not that is standard. */
void terminal_type_address(const struct terminal_type *type, int x, int y,
                           char text[CAPABILITY_SIZE]);

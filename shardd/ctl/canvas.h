/* The terminal that a chart is drawn on: its width, and the characters that it can show. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/macros.h"

enum {
    CANVAS_MIN_WIDTH = 50,
    CANVAS_MAX_WIDTH = 160,
    CANVAS_LINE_SIZE = 256,
    EIGHTHS = 8,
};

/* Each takes one column. */
struct glyphs {
    const char *fill[EIGHTHS + 1]; /* from the bottom of a cell, by eighths */
    const char *bar, *track;
    const char *across, *upright, *tick, *corner;
    const char *rise_from, *rise_to, *fall_from, *fall_to;
    const char *plus_minus; /* but this takes two */
};

struct canvas {
    FILE *out;
    int width;
    const struct glyphs *glyphs;
};

/* False unless `out` is a terminal with room for a chart. */
bool canvas_open(struct canvas *canvas, FILE *out);

void canvas_repeat(const struct canvas *canvas, const char *glyph, int count);

/* Prints a line of ASCII, broken between words where it is too wide. */
PRINTF_LIKE(2, 3) void canvas_say(const struct canvas *canvas, const char *format, ...);

/* Fills exactly `width` columns with as much of the text as fits. */
void canvas_cell(const struct canvas *canvas, const char *text, int width);

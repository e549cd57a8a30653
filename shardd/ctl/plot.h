/* Draws one member of a list of rows from left to right, stretched or merged to fit the canvas. */
#pragma once

#include <jansson.h>
#include <time.h>

#include "shardd/ctl/canvas.h"

#define PLOT_UNKNOWN "?"

/* How rows that share a column become one number. */
enum plot_merge {
    MERGE_MEAN,
    MERGE_MOST,
    MERGE_LAST
};

/* How a time is written. */
enum plot_times {
    TIMES_OF_DAY,   /* 18:00 */
    TIMES_OF_WEEK,  /* Fri 25 */
    TIMES_OF_MONTH, /* Dec 25 */
    TIMES_OF_YEAR,  /* Dec */
    TIMES_IN_FULL,  /* 2026-12-25 */
};

struct plot {
    const struct canvas *canvas;
    const json_t *rows; /* at least one, oldest first */
    const char *time_key;
    int row_count;
    int rows_per_step; /* the last step may have fewer */
    int step_count;
    int step_width; /* in columns */
};

/* Rows that repeat a pattern every `cycle` are merged by whole cycles, when that is nearly needed
 * anyway. Otherwise some bars would have a weekend, and some none. */
struct plot plot_fit(const struct canvas *canvas, const json_t *rows, const char *time_key,
                     int cycle);

/* Of the rows from `first` and before `end` that have a number there. NAN if none has. */
double plot_merge(const struct plot *plot, const char *key, enum plot_merge merge, int first,
                  int end);

/* In UTC. */
struct tm plot_time(const struct plot *plot, int row);

/* Bars that rise from zero. Returns whether any step was unknown, and so has PLOT_UNKNOWN. */
bool plot_bars(const struct plot *plot, const char *key, enum plot_merge merge, int height);

/* A line between the least and the greatest value, for a member that every row has. */
void plot_line(const struct plot *plot, const char *key, int height);

/* The axis under either. */
void plot_axis(const struct plot *plot, enum plot_times times);

/* The geometry of charts. Paths lie in a square of 10,000 units, which a page stretches to any
 * shape. Labels are placed in percent instead, so that their letters keep their size. */
#pragma once

#include <jansson.h>

/* Both have `levels`, [{y, value}], for the lines of their scale. */

/* {levels, bars}, from zero, with room for `slots` bars of which the first `count` are drawn. */
json_t *plot_bars(const double *values, int count, int slots);

/* {levels, line, last}, of two values or more, evenly spaced. `last` is the y of its end. */
json_t *plot_line(const double *values, int count);

/* {at, from, to, even} in percent, of figures from 0 to 1. The last is left out if it is NAN. */
json_t *plot_interval(double share, double margin, double even);

/* The x of the middle of a bar, in percent. */
double plot_slot_middle(int slot, int slots);

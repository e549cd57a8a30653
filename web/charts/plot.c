#include "web/charts/plot.h"

#include <math.h>

#include "base/macros.h"
#include "web/charts/svg_path.h"

enum {
    SIDE = 10000,
    PERCENT = 100,
    MOST_STEPS = 4,
    MOST_BARS_APART = 60, /* any more stand shoulder to shoulder */
    GAP_PERCENT = 12,     /* of a slot, on each side of its bar */
};

struct scale {
    double low;
    double step;
    int steps;
};

/* In steps of 1, 2 or 5 times a power of ten, of which the least is 1. */
static struct scale scale_around(double low, double high)
{
    static const double multiples[] = {1, 2, 5, 10};
    double least_step = fmax((high - low) / MOST_STEPS, 1);
    double power = pow(10, floor(log10(least_step)));

    struct scale scale = {0};
    for (int i = 0; i < COUNT_OF(multiples) && scale.step < least_step; i++) {
        scale.step = multiples[i] * power;
    }
    scale.low = floor(low / scale.step) * scale.step;
    scale.steps = (int)fmax(ceil((high - scale.low) / scale.step), 1);
    return scale;
}

static int y_of(struct scale scale, double value)
{
    return (int)lround(SIDE * (1 - (value - scale.low) / (scale.step * scale.steps)));
}

static double percent_of(double share)
{
    return round(CLAMP(share, 0, 1) * SIDE) * PERCENT / SIDE;
}

static json_t *levels_of(struct scale scale)
{
    json_t *levels = json_array();
    for (int i = 0; i <= scale.steps; i++) {
        json_array_append_new(levels,
                              json_pack("{sf sI}", "y", percent_of(1 - (double)i / scale.steps),
                                        "value", (json_int_t)(scale.low + i * scale.step)));
    }
    return levels;
}

json_t *plot_bars(const double *values, int count, int slots)
{
    double high = 0;
    for (int i = 0; i < count; i++) {
        high = fmax(high, values[i]);
    }

    struct scale scale = scale_around(0, high);
    struct svg_path bars = {0};
    int gap = slots <= MOST_BARS_APART ? SIDE / slots * GAP_PERCENT / PERCENT : 0;
    svg_path_move(&bars, (struct spot){0, SIDE});
    for (int i = 0; i < count; i++) {
        int left = SIDE * i / slots + gap;
        int right = SIDE * (i + 1) / slots - gap;
        int top = y_of(scale, values[i]);
        if (gap > 0) {
            svg_path_line(&bars, (struct spot){left, SIDE});
        }
        svg_path_line(&bars, (struct spot){left, top});
        svg_path_line(&bars, (struct spot){right, top});
        if (gap > 0 || i == count - 1) {
            svg_path_line(&bars, (struct spot){right, SIDE});
        }
    }
    return json_pack("{so so}", "levels", levels_of(scale), "bars", svg_path_finish(&bars));
}

json_t *plot_line(const double *values, int count)
{
    double low = values[0];
    double high = values[0];
    for (int i = 1; i < count; i++) {
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
    }

    struct scale scale = scale_around(low, high);
    struct svg_path line = {0};
    svg_path_move(&line, (struct spot){0, y_of(scale, values[0])});
    for (int i = 1; i < count; i++) {
        svg_path_line(&line, (struct spot){SIDE * i / (count - 1), y_of(scale, values[i])});
    }

    double last = percent_of((double)line.pen.y / SIDE);
    return json_pack("{so so sf}", "levels", levels_of(scale), "line", svg_path_finish(&line),
                     "last", last);
}

json_t *plot_interval(double share, double margin, double even)
{
    return json_pack("{sf sf sf so*}", "at", percent_of(share), "from", percent_of(share - margin),
                     "to", percent_of(share + margin), "even",
                     isnan(even) ? NULL : json_real(percent_of(even)));
}

double plot_slot_middle(int slot, int slots)
{
    return percent_of((slot + 0.5) / slots);
}

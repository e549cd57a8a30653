#include "shardd/ctl/rating_chart.h"

#include "shardd/ctl/plot.h"

enum {
    HEIGHT = 9
};

static enum plot_times axis_times(const struct plot *plot)
{
    struct tm first = plot_time(plot, 0);
    struct tm last = plot_time(plot, plot->row_count - 1);
    if (first.tm_year != last.tm_year) {
        return TIMES_IN_FULL;
    }
    return first.tm_yday == last.tm_yday ? TIMES_OF_DAY : TIMES_OF_MONTH;
}

void rating_chart_draw(const struct canvas *canvas, const json_t *rows)
{
    struct plot plot = plot_fit(canvas, rows, "time", 1);
    double first = plot_merge(&plot, "rating", MERGE_LAST, 0, 1);
    double last = plot_merge(&plot, "rating", MERGE_LAST, 0, plot.row_count);
    double best = plot_merge(&plot, "rating", MERGE_MOST, 0, plot.row_count);
    if (plot.row_count == 1) {
        canvas_say(canvas, "Rated %.1f, after the only round shown.", last);
    } else {
        canvas_say(canvas, "From %.1f to %.1f (%+.1f) in %d rated rounds. The best was %.1f.",
                   first, last, last - first, plot.row_count, best);
    }

    plot_line(&plot, "rating", HEIGHT);
    plot_axis(&plot, axis_times(&plot));
    canvas_say(canvas, "Times are in UTC. A step is %d round%s.", plot.rows_per_step,
               plot.rows_per_step == 1 ? "" : "s");
}

#include "shardd/ctl/activity_chart.h"

#include <inttypes.h>
#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "shardd/ctl/plot.h"

enum {
    WEEK_DAYS = 7,
    MONTH_DAYS = 4 * WEEK_DAYS, /* whole weeks, so that weekends weigh the same in each */
    MAX_DAYS_NAMED = 100,       /* beyond which the axis names only months */
    RETURN_BAR_WIDTH = 10,
};

static const struct panel {
    const char *title;
    const char *key;
    enum plot_merge merge;
    int height;
} panels[] = {
    {"Players", "players", MERGE_MEAN, 5},
    {"Most online at once", "peak", MERGE_MOST, 2},
    {"Newcomers", "newcomers", MERGE_MEAN, 2},
    {"Matches", "matches", MERGE_MEAN, 1},
};

static bool is_hourly(const struct plot *plot)
{
    return plot->row_count > 1 && plot_time(plot, 1).tm_hour != 0;
}

static double players_in(const struct plot *plot, int row)
{
    return plot_merge(plot, "players", MERGE_LAST, row, row + 1);
}

static enum plot_times axis_times(const struct plot *plot)
{
    if (is_hourly(plot)) {
        return TIMES_OF_DAY;
    }
    if (plot->row_count <= WEEK_DAYS) {
        return TIMES_OF_WEEK;
    }
    return plot->row_count <= MAX_DAYS_NAMED ? TIMES_OF_MONTH : TIMES_OF_YEAR;
}

static void draw_panels(const struct plot *plot)
{
    const char *unit = is_hourly(plot) ? " each hour" : plot->row_count > 1 ? " each day" : "";
    bool has_unknown = false;
    for (const struct panel *panel = panels; panel < panels + COUNT_OF(panels); panel++) {
        canvas_say(plot->canvas, "%s%s", panel->title, panel->merge == MERGE_MEAN ? unit : "");
        has_unknown = plot_bars(plot, panel->key, panel->merge, panel->height) || has_unknown;
    }

    plot_axis(plot, axis_times(plot));

    char key[CANVAS_LINE_SIZE] = "Times are in UTC.";
    if (plot->rows_per_step > 1) {
        TEXT_APPEND(key, " A bar is %d days.", plot->rows_per_step);
    }
    canvas_say(plot->canvas, "%s%s", key, has_unknown ? " " PLOT_UNKNOWN " is unknown." : "");
}

static void say_busiest(const struct plot *plot)
{
    double most = plot_merge(plot, "players", MERGE_MOST, 0, plot->row_count);
    if (!(most > 0) || plot->row_count == 1) {
        return;
    }

    int busiest = 0;
    while (players_in(plot, busiest) != most) {
        busiest++;
    }

    char when[CANVAS_LINE_SIZE];
    struct tm time = plot_time(plot, busiest);
    strftime(when, sizeof when, is_hourly(plot) ? "at %H:%M" : "on %A %F", &time);
    canvas_say(plot->canvas, "Busiest %s, with %.0f player%s.", when, most, most == 1 ? "" : "s");
}

/* It leaves out the last day, which may not be over. */
static void say_growth(const struct plot *plot)
{
    int end = plot->row_count - 1;
    int known = 0;
    while (known < end && !isnan(players_in(plot, end - known - 1))) {
        known++;
    }

    int days = known >= 2 * MONTH_DAYS ? MONTH_DAYS : WEEK_DAYS;
    if (is_hourly(plot) || known < 2 * days) {
        return;
    }

    double lately = plot_merge(plot, "players", MERGE_MEAN, end - days, end);
    double before = plot_merge(plot, "players", MERGE_MEAN, end - 2 * days, end - days);
    char change[CANVAS_LINE_SIZE] = "after none in";
    if (before > 0) {
        TEXT_FORMAT(change, "%s %.0f%% on", lately < before ? "down" : "up",
                    100 * fabs(lately / before - 1));
    }
    canvas_say(plot->canvas, "%.*f players a day in the last %d days, %s the %d before.",
               lately < 10 ? 1 : 0, lately, days, change, days);
}

/* Only of the newcomers who have had the time to return. */
static void draw_return(const struct plot *plot, const char *title, const char *key)
{
    const struct canvas *canvas = plot->canvas;
    int64_t came = 0;
    int64_t back = 0;
    size_t index;
    const json_t *row;
    json_array_foreach (plot->rows, index, row) {
        if (json_is_number(json_object_get(row, key))) {
            came += json_get_number(row, "newcomers");
            back += json_get_number(row, key);
        }
    }

    fprintf(canvas->out, "%-19s", title);
    if (came == 0) {
        fputs("no newcomers to judge by yet\n", canvas->out);
        return;
    }

    double share = (double)back / (double)came;
    int filled = (int)lround(share * RETURN_BAR_WIDTH);
    canvas_repeat(canvas, canvas->glyphs->bar, filled);
    canvas_repeat(canvas, canvas->glyphs->track, RETURN_BAR_WIDTH - filled);
    fprintf(canvas->out, " %3.0f%% of %" PRId64 " new\n", 100 * share, came);
}

void activity_chart_draw(const struct canvas *canvas, const json_t *rows)
{
    struct plot plot = plot_fit(canvas, rows, "start", WEEK_DAYS);
    draw_panels(&plot);
    say_busiest(&plot);
    say_growth(&plot);
    draw_return(&plot, "Back after a day", "back_after_day");
    draw_return(&plot, "Back after a week", "back_after_week");
}

#include "shardd/ctl/plot.h"

#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

enum {
    SCALE_DIGITS = 7,
    MARGIN = SCALE_DIGITS + 2, /* with a blank and the upright axis */
    MAX_STEP_WIDTH = 8,
    LABEL_SIZE = 32,
    LABEL_GAP = 3,
    TENTHS = 10, /* a line is drawn no finer than its scale is written */
};

static int divide_up(int count, int divisor)
{
    return (count + divisor - 1) / divisor;
}

struct plot plot_fit(const struct canvas *canvas, const json_t *rows, const char *time_key,
                     int cycle)
{
    int room = canvas->width - MARGIN;
    struct plot plot = {canvas, rows, time_key, .row_count = (int)json_array_size(rows)};
    plot.rows_per_step = divide_up(plot.row_count, room);
    if (2 * plot.rows_per_step > cycle) {
        plot.rows_per_step = divide_up(plot.rows_per_step, cycle) * cycle;
    }
    plot.step_count = divide_up(plot.row_count, plot.rows_per_step);
    plot.step_width = MIN(room / plot.step_count, MAX_STEP_WIDTH);
    return plot;
}

double plot_merge(const struct plot *plot, const char *key, enum plot_merge merge, int first,
                  int end)
{
    double merged[] = {[MERGE_MEAN] = 0, [MERGE_MOST] = -INFINITY, [MERGE_LAST] = 0};
    int known = 0;
    for (int i = first; i < end; i++) {
        const json_t *member = json_object_get(json_array_get(plot->rows, (size_t)i), key);
        if (json_is_number(member)) {
            double value = json_number_value(member);
            known++;
            merged[MERGE_MEAN] += (value - merged[MERGE_MEAN]) / known;
            merged[MERGE_MOST] = fmax(merged[MERGE_MOST], value);
            merged[MERGE_LAST] = value;
        }
    }
    return known > 0 ? merged[merge] : NAN;
}

struct tm plot_time(const struct plot *plot, int row)
{
    struct tm parts = {0};
    strptime(json_get_text(json_array_get(plot->rows, (size_t)row), plot->time_key),
             "%Y-%m-%dT%H:%M:%S", &parts);
    return parts;
}

/* A value for each step. The bounds are NAN when all of them are. */
struct series {
    double values[CANVAS_MAX_WIDTH];
    double least, most;
};

static struct series read_series(const struct plot *plot, const char *key, enum plot_merge merge)
{
    struct series series = {.least = NAN, .most = NAN};
    for (int step = 0; step < plot->step_count; step++) {
        int first = step * plot->rows_per_step;
        series.values[step] = plot_merge(plot, key, merge, first, first + plot->rows_per_step);
        series.least = fmin(series.least, series.values[step]);
        series.most = fmax(series.most, series.values[step]);
    }
    return series;
}

/* NAN leaves the line without a number. */
static void print_scale(const struct canvas *canvas, double value, int decimals)
{
    if (isnan(value)) {
        fprintf(canvas->out, "%*s %s", SCALE_DIGITS, "", canvas->glyphs->upright);
    } else {
        fprintf(canvas->out, "%*.*f %s", SCALE_DIGITS, decimals, value, canvas->glyphs->tick);
    }
}

/* Anything above zero shows, however small. */
static const char *bar_glyph(const struct glyphs *glyphs, double share, int level, int height)
{
    if (isnan(share)) {
        return level == 0 ? PLOT_UNKNOWN : " ";
    }

    int eighths = share > 0 ? MAX(1, (int)lround(share * height * EIGHTHS)) : 0;
    return glyphs->fill[MAX(0, MIN(eighths - level * EIGHTHS, EIGHTHS))];
}

bool plot_bars(const struct plot *plot, const char *key, enum plot_merge merge, int height)
{
    const struct canvas *canvas = plot->canvas;
    struct series series = read_series(plot, key, merge);
    double top = fmax(ceil(series.most), 1);
    int gap = plot->step_width > 2 ? 1 : 0;
    height = series.most > 0 ? height : 1;

    bool has_unknown = false;
    for (int level = height - 1; level >= 0; level--) {
        print_scale(canvas, level == height - 1 ? ceil(series.most) : NAN, 0);
        for (int step = 0; step < plot->step_count; step++) {
            canvas_repeat(canvas,
                          bar_glyph(canvas->glyphs, series.values[step] / top, level, height),
                          plot->step_width - gap);
            canvas_repeat(canvas, " ", gap);
            has_unknown = has_unknown || isnan(series.values[step]);
        }
        fputc('\n', canvas->out);
    }
    return has_unknown;
}

/* What a line that goes from one level to another shows at a third. */
static const char *line_glyph(const struct glyphs *glyphs, int from, int to, int level)
{
    if (level < MIN(from, to) || level > MAX(from, to)) {
        return " ";
    }
    if (from == to) {
        return glyphs->across;
    }
    if (level == from) {
        return to > from ? glyphs->rise_from : glyphs->fall_from;
    }
    if (level == to) {
        return to > from ? glyphs->rise_to : glyphs->fall_to;
    }
    return glyphs->upright;
}

void plot_line(const struct plot *plot, const char *key, int height)
{
    const struct canvas *canvas = plot->canvas;
    struct series series = read_series(plot, key, MERGE_LAST);
    double range = series.most - series.least;
    height = MIN(height, (int)(range * TENTHS) + 1);
    double per_level = height > 1 ? range / (height - 1) : INFINITY;

    for (int level = height - 1; level >= 0; level--) {
        double marked = level == 0 ? series.least : series.least + level * per_level;
        print_scale(canvas, level % 2 == 0 || level == height - 1 ? marked : NAN, 1);
        for (int step = 0, from = 0; step < plot->step_count; step++) {
            int to = (int)lround((series.values[step] - series.least) / per_level);
            fputs(line_glyph(canvas->glyphs, step == 0 ? to : from, to, level), canvas->out);
            canvas_repeat(canvas, line_glyph(canvas->glyphs, to, to, level), plot->step_width - 1);
            from = to;
        }
        fputc('\n', canvas->out);
    }
}

static void format_time(char label[LABEL_SIZE], struct tm time, enum plot_times times)
{
    switch (times) {
    case TIMES_OF_DAY:
        strftime(label, LABEL_SIZE, "%H:%M", &time);
        break;
    case TIMES_OF_WEEK:
    case TIMES_OF_MONTH:
        strftime(label, LABEL_SIZE, times == TIMES_OF_WEEK ? "%a" : "%b", &time);
        text_append(label, LABEL_SIZE, " %d", time.tm_mday);
        break;
    case TIMES_OF_YEAR:
        strftime(label, LABEL_SIZE, "%b", &time);
        break;
    case TIMES_IN_FULL:
        strftime(label, LABEL_SIZE, "%F", &time);
        break;
    }
}

void plot_axis(const struct plot *plot, enum plot_times times)
{
    const struct canvas *canvas = plot->canvas;
    fprintf(canvas->out, "%*s %s", SCALE_DIGITS, "", canvas->glyphs->corner);
    canvas_repeat(canvas, canvas->glyphs->across, plot->step_count * plot->step_width);
    fputc('\n', canvas->out);

    char previous[LABEL_SIZE] = "";
    for (int step = 0, printed = 0; step < plot->step_count; step++) {
        char label[LABEL_SIZE];
        format_time(label, plot_time(plot, step * plot->rows_per_step), times);
        int column = MARGIN + step * plot->step_width;
        if (strcmp(label, previous) != 0 && column >= printed + LABEL_GAP &&
            column + (int)strlen(label) <= canvas->width) {
            printed += fprintf(canvas->out, "%*s%s", column - printed, "", label);
        }
        TEXT_COPY(previous, label);
    }
    fputc('\n', canvas->out);
}

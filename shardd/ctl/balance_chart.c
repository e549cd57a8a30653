#include "shardd/ctl/balance_chart.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

/* In the name of each vehicle at sea. A round there gives everyone the same one, so its share of
 * wins says nothing about it. */
#define SEA_VEHICLE "submarine"

enum {
    HALF_PERCENT = 50,
    MIN_SAMPLE = 30, /* for a verdict */
    REACH_STEP_PERCENT = 10,

    MIN_NAME_WIDTH = 8,
    MAX_NAME_WIDTH = 24,
    FIGURES_WIDTH = 27, /* the share, its margin, the sample and the verdict */
    MIN_ARM = 5,
    MAX_ARM = 25,
};

/* A map's share is one side's, so half is even. The others count only people's vehicles, which all
 * win often where bots are weak, so they are held against each other. */
static const struct kind {
    const char *name, *title, *above, *below;
    bool is_relative;
} kinds[] = {
    {"vehicle", "Vehicles", "strong", "weak", true},
    {"map", "Maps", "uneven", "uneven", false},
    {"faction", "Factions", "strong", "weak", true},
};

struct estimate {
    const char *name;
    double share, margin; /* in percent; the share is NAN without a sample */
    int64_t sample;
};

/* The rows of one kind, and their scale. */
struct section {
    const struct canvas *canvas;
    const struct kind *kind;
    struct estimate *estimates;
    int count;

    int name_width;
    int arm;        /* columns on each side of the even share */
    double even;    /* in percent */
    double reach;   /* what an arm stands for, in points of that */
    bool can_judge; /* there is something to hold a share against */
};

static struct estimate read_estimate(const json_t *row)
{
    const json_t *share = json_object_get(row, "win_share");
    return (struct estimate){
        json_get_text(row, "name"), json_is_number(share) ? 100 * json_number_value(share) : NAN,
        100 * json_number_value(json_object_get(row, "margin")), json_get_number(row, "sample")};
}

static bool is_at_sea(const struct estimate *estimate)
{
    return strstr(estimate->name, SEA_VEHICLE) != NULL;
}

static bool is_telling(const struct estimate *estimate)
{
    return estimate->sample >= MIN_SAMPLE && !is_at_sea(estimate);
}

static int compare_shares(const void *a, const void *b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

/* The median, so that one strong tank doesn't make the rest look weak. Small samples have no say in
 * it, or in the reach, where their margins would flatten the rest. */
static void choose_scale(struct section *section)
{
    double *shares = memory_new((size_t)section->count, sizeof *shares);
    int count = 0;
    double widest = 0;
    for (int i = 0; i < section->count; i++) {
        if (is_telling(&section->estimates[i])) {
            shares[count++] = section->estimates[i].share;
            widest = fmax(widest, section->estimates[i].margin);
        }
    }
    qsort(shares, (size_t)count, sizeof *shares, compare_shares);

    bool has_median = section->kind->is_relative && count > 1;
    section->can_judge = has_median || !section->kind->is_relative;
    section->even = has_median ? (shares[(count - 1) / 2] + shares[count / 2]) / 2 : HALF_PERCENT;
    section->reach = HALF_PERCENT;
    if (count > 0) {
        double farthest = fmax(section->even - shares[0], shares[count - 1] - section->even);
        section->reach = (floor((farthest + widest) / REACH_STEP_PERCENT) + 1) * REACH_STEP_PERCENT;
    }
    free(shares);
}

static void choose_widths(struct section *section, const json_t *rows)
{
    int longest = MIN_NAME_WIDTH;
    size_t index;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        longest = MAX(longest, text_width(json_get_text(row, "name")));
    }

    int room = section->canvas->width - FIGURES_WIDTH - 2; /* less a blank, and the middle */
    section->name_width = MIN(MIN(longest, MAX_NAME_WIDTH), room - 2 * MIN_ARM);
    section->arm = MIN((room - section->name_width) / 2, MAX_ARM);
}

/* It may lie beyond the arms, and then a margin is left open at that end. */
static int column_of(const struct section *section, double share)
{
    return (int)lround((share - section->even) / section->reach * section->arm);
}

/* What gets no verdict gets only its margin, since a long bar would look like a finding. */
static void draw_bar(const struct section *section, const struct estimate *estimate)
{
    const struct glyphs *glyphs = section->canvas->glyphs;
    int tip = section->can_judge && is_telling(estimate) ? column_of(section, estimate->share) : 0;
    int low = column_of(section, estimate->share - estimate->margin);
    int high = column_of(section, estimate->share + estimate->margin);
    for (int column = -section->arm; column <= section->arm; column++) {
        const char *glyph = " ";
        if (column == 0) {
            glyph = glyphs->upright;
        } else if (low != high && (column == low || column == high)) {
            glyph = column < high ? "[" : "]";
        } else if (column >= MIN(tip, 0) && column <= MAX(tip, 0)) {
            glyph = glyphs->bar;
        } else if (column >= low && column <= high) {
            glyph = glyphs->track;
        }
        fputs(glyph, section->canvas->out);
    }
}

static const char *verdict(const struct section *section, const struct estimate *estimate)
{
    if (estimate->sample < MIN_SAMPLE) {
        return "too few";
    }
    if (is_at_sea(estimate) || !section->can_judge) {
        return is_at_sea(estimate) ? "at sea" : "alone";
    }
    if (fabs(estimate->share - section->even) <= estimate->margin) {
        return "";
    }
    return estimate->share > section->even ? section->kind->above : section->kind->below;
}

static void draw_row(const struct section *section, const struct estimate *estimate)
{
    const struct canvas *canvas = section->canvas;
    canvas_cell(canvas, estimate->name, section->name_width);
    fputc(' ', canvas->out);
    if (isnan(estimate->share)) {
        fprintf(canvas->out, "%*s?%*s unknown\n", section->arm, "", section->arm, "");
        return;
    }

    if (is_at_sea(estimate)) {
        canvas_repeat(canvas, " ", 2 * section->arm + 1);
    } else {
        draw_bar(section, estimate);
    }
    fprintf(canvas->out, " %3.0f%% %s%-2.0f %8" PRId64 " %s\n", estimate->share,
            canvas->glyphs->plus_minus, ceil(estimate->margin), estimate->sample,
            verdict(section, estimate));
}

static void draw_section(struct section *section)
{
    choose_scale(section);
    fprintf(section->canvas->out, "%-*s %-+*.0f%3.0f%%%+*.0f wins %13s\n", section->name_width,
            section->kind->title, section->arm - 2, -section->reach, section->even,
            section->arm - 1, section->reach, "sample");
    for (int i = 0; i < section->count; i++) {
        draw_row(section, &section->estimates[i]);
    }
    fputc('\n', section->canvas->out);
}

void balance_chart_draw(const struct canvas *canvas, const json_t *rows)
{
    struct section section = {
        canvas, .estimates = memory_new(json_array_size(rows), sizeof(struct estimate))};
    choose_widths(&section, rows);

    for (section.kind = kinds; section.kind < kinds + COUNT_OF(kinds); section.kind++) {
        section.count = 0;
        size_t index;
        const json_t *row;
        json_array_foreach (rows, index, row) {
            if (strcmp(json_get_text(row, "kind"), section.kind->name) == 0) {
                section.estimates[section.count++] = read_estimate(row);
            }
        }
        if (section.count > 0) {
            draw_section(&section);
        }
    }
    free(section.estimates);

    canvas_say(canvas,
               "Even is the middle tank or faction, and on a map half the wins for side A.");
    canvas_say(canvas, "[ ] is 95%% sure. A verdict needs even outside it, and a sample of %d.",
               MIN_SAMPLE);
}

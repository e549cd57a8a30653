#include "shardd/ctl/balance_chart.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/stats/balance.h"

enum {
    HALF_PERCENT = 50,
    REACH_STEP_PERCENT = 10,

    MIN_NAME_WIDTH = 8,
    MAX_NAME_WIDTH = 24,
    FIGURES_WIDTH = 27, /* the share, its margin, the sample and the verdict */
    MIN_ARM = 5,
    MAX_ARM = 25,
};

static const struct kind {
    const char *name, *title, *above, *below;
} kinds[] = {
    {"vehicle", "Vehicles", "strong", "weak"},
    {"map", "Maps", "uneven", "uneven"},
    {"faction", "Factions", "strong", "weak"},
};

struct estimate {
    const char *name;
    double share, margin; /* in percent; the share is NAN without a sample */
    int64_t sample;
    bool is_at_sea, is_telling;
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
        .name = json_get_text(row, "name"),
        .share = json_is_number(share) ? 100 * json_number_value(share) : NAN,
        .margin = 100 * json_number_value(json_object_get(row, "margin")),
        .sample = json_get_number(row, "sample"),
        .is_at_sea = balance_is_at_sea(row),
        .is_telling = balance_is_telling(row),
    };
}

/* Small samples have no say in the reach, where their margins would flatten the rest. */
static void choose_scale(struct section *section, const json_t *rows)
{
    double even = balance_even_share(rows, section->kind->name);
    section->can_judge = !isnan(even);
    section->even = section->can_judge ? 100 * even : HALF_PERCENT;

    double farthest = NAN;
    double widest = 0;
    for (int i = 0; i < section->count; i++) {
        if (section->estimates[i].is_telling) {
            farthest = fmax(farthest, fabs(section->estimates[i].share - section->even));
            widest = fmax(widest, section->estimates[i].margin);
        }
    }
    double steps = floor((farthest + widest) / REACH_STEP_PERCENT) + 1;
    section->reach = isnan(farthest) ? HALF_PERCENT : steps * REACH_STEP_PERCENT;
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
    int tip = section->can_judge && estimate->is_telling ? column_of(section, estimate->share) : 0;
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
    if (estimate->sample < BALANCE_MIN_SAMPLE) {
        return "too few";
    }
    if (estimate->is_at_sea || !section->can_judge) {
        return estimate->is_at_sea ? "at sea" : "alone";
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

    if (estimate->is_at_sea) {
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
            choose_scale(&section, rows);
            draw_section(&section);
        }
    }
    free(section.estimates);

    canvas_say(canvas,
               "Even is the middle tank or faction, and on a map half the wins for side A.");
    canvas_say(canvas, "[ ] is 95%% sure. A verdict needs even outside it, and a sample of %d.",
               BALANCE_MIN_SAMPLE);
}

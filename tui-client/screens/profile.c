#include "tui-client/screens/profile.h"

#include "client/screens/profile.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/page.h"

enum {
    MOST_COLUMNS = 100,
    FACT_COLUMNS = 34,
    NOTE_ROWS = 2,
    MATCH_FRAME_ROWS = 4, /* the box, the headings and the caption */
    MOST_CHART_ROWS = 14,
    STEPS_PER_ROW = 8,
};

static void draw_facts(struct canvas *canvas, struct rect box, const struct profile_view *view)
{
    struct rect inside = widget_box(canvas, box, view->rank, INK_PAPER);
    for (int i = 0; i < PROFILE_FACTS; i++) {
        struct rect line = rect_take_top(&inside, 1);
        canvas_print(canvas, &line, plain(INK_TEXT), "%s ", view->facts[i].label);
        canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_BRIGHT), "%s", view->facts[i].value);
    }
}

/* A cell that is filled to so many eighths from its foot. */
static uint32_t bar_glyph(const struct canvas *canvas, int steps)
{
    static const char ascii[STEPS_PER_ROW] = {'_', '_', '.', '.', ':', ':', '#', '#'};

    return GLYPH(canvas, U'▁' + (uint32_t)steps - 1, (uint32_t)ascii[steps - 1]);
}

static void draw_chart(struct canvas *canvas, struct rect box, const struct rating_chart *chart)
{
    struct rect plot = widget_box(canvas, box, "Rating", INK_PAPER);
    if (chart->count < 2) {
        rect_take_top(&plot, plot.height / 3);
        widget_paragraph(canvas, &plot, plain(INK_DIM), PROFILE_NO_CHART);
        return;
    }

    struct rect days = rect_row(plot, plot.height);
    canvas_label(canvas, days, ALIGN_LEFT, plain(INK_DIM), " %s ", chart->first_day);
    canvas_label(canvas, days, ALIGN_RIGHT, plain(INK_DIM), " %s ", chart->last_day);

    struct rect scale = rect_take_left(&plot, (int)MAX(strlen(chart->low), strlen(chart->high)));
    canvas_label(canvas, rect_row(scale, 0), ALIGN_RIGHT, plain(INK_DIM), "%s", chart->high);
    canvas_label(canvas, rect_row(scale, scale.height - 1), ALIGN_RIGHT, plain(INK_DIM), "%s",
                 chart->low);
    rect_take_left(&plot, 1);

    for (int x = 0; x < plot.width; x++) {
        float height = rating_chart_height(chart, (float)x / (float)MAX(plot.width - 1, 1));
        int steps = 1 + (int)(height * (float)(plot.height * STEPS_PER_ROW - 1));
        for (int y = plot.y + plot.height - 1; steps > 0; y--, steps -= STEPS_PER_ROW) {
            canvas_put(canvas, plot.x + x, y, bar_glyph(canvas, MIN(steps, STEPS_PER_ROW)),
                       plain(INK_ACCENT));
        }
    }
}

void profile_draw(const struct painter *painter, struct rect area)
{
    struct canvas *canvas = painter->canvas;
    struct profile_view view;
    profile_describe(painter->app, &view);
    widget_heading(canvas, rect_take_top(&area, 1), view.name, view.aside);
    if (view.empty_text != NULL) {
        canvas_label(canvas, rect_centre(area, area.width, 1), ALIGN_CENTRE, plain(INK_DIM), "%s",
                     view.empty_text);
        return;
    }

    area = rect_centre(area, MOST_COLUMNS, area.height);
    painter_draw_notes(painter, rect_inset(rect_take_bottom(&area, NOTE_ROWS), 1, 0));

    int spare_rows = area.height - MAX_PROFILE_MATCHES - MATCH_FRAME_ROWS;
    struct rect top = rect_take_top(&area, CLAMP(spare_rows, PROFILE_FACTS + 2, MOST_CHART_ROWS));
    draw_facts(canvas, rect_take_left(&top, MIN(FACT_COLUMNS, top.width / 2)), &view);
    draw_chart(canvas, top, &view.chart);
    page_draw_table(painter, widget_box(canvas, area, "Recent matches", INK_PAPER), &view.matches);
}

#include "gfx-client/screens/profile.h"

#include "client/screens/profile.h"
#include "gfx-client/draw/widgets.h"
#include "gfx-client/screens/page.h"

enum {
    PROFILE_WIDTH = 1100,
    FACTS_WIDTH = 420,
    TOP_HEIGHT = (PROFILE_FACTS + 2) * ROW_HEIGHT,
    SCALE_WIDTH = 56,
    LABEL_HEIGHT = 24,
    NOTE_LINES = 1,
};

static void draw_facts(struct gfx *gfx, struct box box, const struct profile_view *view)
{
    struct box inside = widget_panel(gfx, box, view->rank);
    for (int i = 0; i < PROFILE_FACTS; i++) {
        struct box line = box_take_top(&inside, ROW_HEIGHT);
        widget_words(gfx, &line, FACE_TEXT, COLOUR_TEXT, view->facts[i].label);
        box_take_left(&line, GAP);
        type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_TEXT, COLOUR_BRIGHT, view->facts[i].value);
    }
}

static struct spot place_point(struct box plot, const struct rating_chart *chart, int index)
{
    return (struct spot){plot.x + plot.width * (float)index / (float)(chart->count - 1),
                         plot.y + plot.height * (1 - chart->heights[index])};
}

static void draw_curve(struct gfx *gfx, struct box plot, const struct rating_chart *chart)
{
    float foot = plot.y + plot.height;
    display_fill(&gfx->display, (struct box){plot.x, plot.y, plot.width, 1}, COLOUR_BUTTON);
    display_fill(&gfx->display, (struct box){plot.x, foot, plot.width, 1}, COLOUR_BUTTON);

    for (int i = 1; i < chart->count; i++) {
        struct spot from = place_point(plot, chart, i - 1);
        struct spot to = place_point(plot, chart, i);
        struct spot under[] = {from, to, {to.x, foot}, {from.x, foot}};
        display_polygon(&gfx->display, under, COUNT_OF(under), colour_fade(COLOUR_ACCENT, 0.15F));
        display_line(&gfx->display, from, to, 3, COLOUR_ACCENT);
    }
    display_disc(&gfx->display, place_point(plot, chart, chart->count - 1), 6, COLOUR_OWN);
}

static void draw_chart(struct gfx *gfx, struct box box, const struct rating_chart *chart)
{
    struct box plot = widget_panel(gfx, box, "Rating");
    if (chart->count < 2) {
        type_draw(&gfx->type, plot, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM, PROFILE_NO_CHART);
        return;
    }

    struct box days = box_take_bottom(&plot, LABEL_HEIGHT);
    box_take_left(&days, SCALE_WIDTH);
    type_draw(&gfx->type, days, ALIGN_LEFT, FACE_SMALL, COLOUR_DIM, chart->first_day);
    type_draw(&gfx->type, days, ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM, chart->last_day);

    struct box scale = box_take_left(&plot, SCALE_WIDTH);
    type_draw(&gfx->type, box_take_top(&scale, LABEL_HEIGHT), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM,
              chart->high);
    type_draw(&gfx->type, box_take_bottom(&scale, LABEL_HEIGHT), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM,
              chart->low);
    draw_curve(gfx, box_inset(plot, 0, LABEL_HEIGHT / 2.0F), chart);
}

void paint_profile(struct gfx *gfx, struct box area)
{
    struct profile_view view;
    profile_describe(gfx->app, &view);
    widget_top(gfx, &area, view.name, view.aside);
    if (view.empty_text != NULL) {
        type_draw(&gfx->type, area, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM, view.empty_text);
        return;
    }

    area = box_centre(area, PROFILE_WIDTH, area.height);
    widget_notes(gfx, &area, NOTE_LINES);

    struct box top = box_take_top(&area, TOP_HEIGHT);
    draw_facts(gfx, box_take_left(&top, FACTS_WIDTH), &view);
    draw_chart(gfx, top, &view.chart);
    paint_table(gfx, widget_panel(gfx, area, ""), &view.matches);
}

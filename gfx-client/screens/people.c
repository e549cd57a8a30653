#include "gfx-client/screens/people.h"

#include "client/screens/people.h"
#include "gfx-client/draw/widgets.h"

enum {
    LIST_WIDTH = 1100,
    NAME_WIDTH = 300,
    TIE_WIDTH = 200,
    WAY_WIDTH = 90,
    PAGER_WIDTH = 420,
    NOTE_LINES = 3,
};

static void draw_person(struct gfx *gfx, struct box line, int index)
{
    struct person_row row = people_get_row(gfx->app, index);
    colour name_paint = row.is_own ? COLOUR_OWN : COLOUR_BRIGHT;
    type_draw(&gfx->type, box_take_left(&line, NAME_WIDTH), ALIGN_LEFT, FACE_TEXT,
              row.is_offline ? COLOUR_DIM : name_paint, row.name);
    type_draw(&gfx->type, box_take_left(&line, TIE_WIDTH), ALIGN_LEFT, FACE_TEXT,
              row.tie_tone == TONE_PLAIN ? COLOUR_DIM : widget_tone_colour(gfx, row.tie_tone),
              row.tie);

    struct box way = box_take_right(&line, WAY_WIDTH);
    if (row.has_way) {
        way = box_inset(way, 0, 4);
        bool is_pointed_at = widget_hotspot(gfx, (struct hotspot){way, {"j", CURSOR_ROW, index}});
        display_round(&gfx->display, way, 7, is_pointed_at ? COLOUR_PAPER : COLOUR_BUTTON);
    }
    type_draw(&gfx->type, way, ALIGN_CENTRE, FACE_SMALL, row.has_way ? COLOUR_ACCENT : COLOUR_DIM,
              row.way_there);
    type_draw(&gfx->type, line, ALIGN_LEFT, FACE_TEXT,
              row.is_offline || row.is_own ? COLOUR_DIM : COLOUR_TEXT, row.place);
}

static void draw_footing(struct gfx *gfx, struct box line, const struct people_view *view,
                         int rows_below)
{
    if (view->page_count > 1) {
        struct box pager = box_take_right(&line, PAGER_WIDTH);
        widget_label(gfx, box_take_left(&pager, 170), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM,
                     "Page %d of %d", view->page, view->page_count);
        widget_button(gfx, &pager, "left", "Back");
        widget_button(gfx, &pager, "right", "On");
    }

    widget_button(gfx, &line, "s", "Search");
    if (rows_below > 0) {
        widget_label(gfx, box_inset(line, GAP, 0), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM,
                     "%d more below", rows_below);
    }
}

void paint_people(struct gfx *gfx, struct box area)
{
    struct people_view view;
    people_describe(gfx->app, &view);
    widget_top(gfx, &area, "People", view.aside);

    area = box_centre(area, LIST_WIDTH, area.height);
    widget_notes(gfx, &area, NOTE_LINES);

    struct box list = widget_panel(gfx, area, "");
    struct box footing = box_take_bottom(&list, ROW_HEIGHT);
    if (view.empty_text != NULL) {
        type_draw(&gfx->type, list, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM, view.empty_text);
    }

    int row = widget_first_row(gfx->app->nav.cursor, view.row_count, list);
    for (; row < view.row_count && list.height >= ROW_HEIGHT; row++) {
        draw_person(gfx, widget_list_row(gfx, &list, row, "enter"), row);
    }
    draw_footing(gfx, footing, &view, view.row_count - row);
}

#include "tui-client/screens/people.h"

#include "client/screens/people.h"
#include "tui-client/draw/widgets.h"

enum {
    MOST_COLUMNS = 100,
    NAME_COLUMNS = NAME_MAX_CHARACTERS + 1,
    TIE_COLUMNS = 15,
    WAY_COLUMNS = 6,
    LEAST_NOTE_ROWS = 3,
};

static void draw_person(struct canvas *canvas, struct rect line, const struct person_row *row)
{
    struct style name_style = row->is_own ? strong(INK_OWN) : plain(INK_BRIGHT);
    struct rect name = rect_take_left(&line, MIN(NAME_COLUMNS, line.width * 3 / 10));
    name.width--;
    canvas_text(canvas, &name, row->is_offline ? plain(INK_DIM) : name_style, row->name);
    canvas_label(canvas, rect_take_left(&line, TIE_COLUMNS), ALIGN_LEFT,
                 plain(row->tie_tone == TONE_PLAIN ? INK_DIM : tone_inks[row->tie_tone]), "%s",
                 row->tie);

    if (row->way_there[0] != '\0') {
        canvas_label(canvas, rect_take_right(&line, WAY_COLUMNS), ALIGN_RIGHT,
                     plain(row->has_way ? INK_ACCENT : INK_DIM), "%s", row->way_there);
    }
    canvas_text(canvas, &line, plain(row->is_offline || row->is_own ? INK_DIM : INK_TEXT),
                row->place);
}

/* On the box's lower edge. */
static void draw_footing(struct canvas *canvas, struct rect line, const struct people_view *view,
                         int rows_below)
{
    if (view->page_count > 1) {
        char text[48];
        TEXT_FORMAT(text, " Left/Right: page %d of %d ", view->page, view->page_count);
        struct rect label = rect_take_right(&line, canvas_text_width(canvas, text));
        canvas_label(canvas, label, ALIGN_LEFT, plain(INK_DIM), "%s", text);
        canvas_offer_click(canvas, label, (struct click){"right"});
        canvas_offer_click(canvas, rect_take_left(&label, strlen(" Left")), (struct click){"left"});
    }
    canvas_text(canvas, &line, plain(INK_DIM), " ");
    widget_hint(canvas, &line, "s", "Search");
    if (rows_below > 0) {
        canvas_print(canvas, &line, plain(INK_DIM), "%d more below ", rows_below);
    }
}

void people_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct canvas *canvas = painter->canvas;
    struct people_view view;
    people_describe(app, &view);
    widget_heading(canvas, rect_take_top(&area, 1), "People", view.aside);

    area = rect_centre(area, MOST_COLUMNS, area.height);
    struct rect notes = rect_take_bottom(&area, MAX(LEAST_NOTE_ROWS, area.height / 5));
    painter_draw_notes(painter, rect_inset(notes, 1, 0));

    struct rect list = widget_box(canvas, area, "", INK_PAPER);
    int first = widget_scroll(app->nav.cursor, view.row_count, list.height);
    draw_footing(canvas, rect_row(list, list.height), &view, view.row_count - first - list.height);
    if (view.empty_text != NULL) {
        canvas_label(canvas, rect_centre(list, list.width, 1), ALIGN_CENTRE, plain(INK_DIM), "%s",
                     view.empty_text);
    }

    list.x--;
    list.width++;
    for (int i = first; i < view.row_count && list.height > 0; i++) {
        struct person_row row = people_get_row(app, i);
        draw_person(canvas,
                    widget_choice(canvas, rect_take_top(&list, 1), i == app->nav.cursor,
                                  (struct click){"enter", CURSOR_ROW, i}),
                    &row);
    }
}

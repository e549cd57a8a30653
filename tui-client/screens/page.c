#include "tui-client/screens/page.h"

#include "tui-client/draw/widgets.h"

enum {
    TABLE_COLUMNS = 76,
    CELL_COLUMNS = 7,
    LEAST_COLUMNS_FOR_ALL = 68,
    FORM_COLUMNS = 56,
    TEXT_COLUMNS = 80,
    TOPIC_COLUMNS = 14,
    SPACED_TEXT_ROWS = 28 /* with so many, paragraphs have a blank row between them */
};

/* A narrow table that has details gives up its first cells for them. */
static int first_column(const struct page *page, const struct canvas *canvas)
{
    return page->detail_heading != NULL && canvas->width < LEAST_COLUMNS_FOR_ALL ? 1 : 0;
}

/* Takes them from the right of the line. The first has one column more. */
static void draw_cells(struct canvas *canvas, struct rect *line, const struct page *page,
                       struct style style, const char *const *texts)
{
    int first = first_column(page, canvas);
    struct rect cells = rect_take_right(line, (page->column_count - first) * CELL_COLUMNS + 1);
    for (int i = first; i < page->column_count; i++) {
        canvas_print(canvas, &cells, style, "%*s", i == first ? CELL_COLUMNS + 1 : CELL_COLUMNS,
                     texts[i]);
    }
}

static void draw_headings(struct canvas *canvas, struct rect line, const struct page *page)
{
    draw_cells(canvas, &line, page, strong(INK_ACCENT), page->headings);

    if (page->detail_heading != NULL) {
        canvas_print(canvas, &line, strong(INK_ACCENT), "  %-18s%s", page->label_heading,
                     page->detail_heading);
    } else {
        canvas_print(canvas, &line, strong(INK_ACCENT), "%s%s", page->is_ranked ? "   # " : "",
                     page->label_heading);
    }
}

void page_draw_table(const struct painter *painter, struct rect inside, const struct page *page)
{
    const struct app *app = painter->app;
    struct canvas *canvas = painter->canvas;
    if (page->row_count == 0 && page->empty_text != NULL) {
        canvas_label(canvas, rect_centre(inside, inside.width, 1), ALIGN_CENTRE, plain(INK_DIM),
                     "%s", page->empty_text);
        return;
    }

    struct rect bottom = rect_take_bottom(&inside, 1);
    if (page->has_progress) {
        widget_bar(canvas, bottom, page->progress, INK_ACCENT);
    } else if (page->caption != NULL) {
        canvas_label(canvas, bottom, ALIGN_CENTRE, plain(INK_DIM), "%s", page->caption);
    }

    draw_headings(canvas, rect_take_top(&inside, 1), page);
    for (int i = widget_scroll(app->nav.cursor, page->row_count, inside.height);
         i < page->row_count && inside.height > 0; i++) {
        struct page_row row = page_get_row(page, app, i);
        struct style style = row.is_own ? strong(INK_OWN) : plain(INK_TEXT);
        struct rect line = widget_choice(canvas, rect_take_top(&inside, 1), i == app->nav.cursor,
                                         (struct click){page->row_key, CURSOR_ROW, i});
        const char *texts[MAX_PAGE_COLUMNS];
        for (int column = 0; column < MAX_PAGE_COLUMNS; column++) {
            texts[column] = row.cells[column];
        }
        draw_cells(canvas, &line, page, style, texts);

        if (page->is_ranked) {
            canvas_print(canvas, &line, style, "%2d ", i + 1);
        }
        canvas_text(canvas, &line, style, row.label);
        bool has_room = canvas_text_width(canvas, row.value) + 2 <= line.width;
        if (row.value[0] != '\0' && (has_room || !page->is_ranked)) {
            canvas_print(canvas, &line, style, "  %s", row.value);
        }
    }
}

static void draw_form(struct canvas *canvas, struct rect area, const struct page *page,
                      const struct app *app)
{
    struct rect inside =
        widget_box(canvas, rect_centre(area, FORM_COLUMNS, page->row_count + 2), "", INK_PAPER);
    for (int i = widget_scroll(app->nav.cursor, page->row_count, inside.height);
         i < page->row_count && inside.height > 0; i++) {
        struct page_row row = page_get_row(page, app, i);
        widget_form_row(canvas, rect_take_top(&inside, 1), &row, i == app->nav.cursor,
                        (struct click){page->row_key, CURSOR_ROW, i});
    }
}

static void draw_text(struct canvas *canvas, struct rect area, const struct page *page,
                      const struct app *app)
{
    int gap = area.height >= SPACED_TEXT_ROWS ? 1 : 0;
    struct rect inside = widget_box(canvas, rect_centre(area, TEXT_COLUMNS, area.height),
                                    page->caption != NULL ? page->caption : "", INK_PAPER);
    rect_take_top(&inside, gap);

    for (int i = 0; i < page->row_count; i++) {
        struct page_row row = page_get_row(page, app, i);
        int rows = widget_count_lines(canvas, row.paragraph, inside.width - TOPIC_COLUMNS);
        struct rect topic = rect_take_top(&inside, rows + gap);
        canvas_label(canvas, rect_take_left(&topic, TOPIC_COLUMNS), ALIGN_LEFT, strong(INK_ACCENT),
                     "%s", row.label);
        widget_paragraph(canvas, &topic, plain(INK_TEXT), row.paragraph);
    }
}

void page_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct page page;
    app->nav.screen->describe_page(app, &page);
    widget_heading(painter->canvas, rect_take_top(&area, 1), page.title, page.aside);

    if (page.kind == PAGE_TABLE) {
        struct rect box = rect_centre(area, TABLE_COLUMNS, area.height);
        page_draw_table(painter, widget_box(painter->canvas, box, "", INK_PAPER), &page);
    } else if (page.kind == PAGE_FORM) {
        draw_form(painter->canvas, area, &page, app);
    } else {
        draw_text(painter->canvas, area, &page, app);
    }
}

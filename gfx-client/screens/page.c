#include "gfx-client/screens/page.h"

#include "gfx-client/draw/widgets.h"

enum {
    TABLE_WIDTH = 1100,
    CELL_WIDTH = 110,
    FORM_WIDTH = 720,
    TOPIC_WIDTH = 200
};

static void draw_table_row(struct gfx *gfx, struct box line, const struct page *page, int index)
{
    struct page_row row = page_get_row(page, gfx->app, index);
    colour paint = row.is_own ? COLOUR_OWN : COLOUR_TEXT;
    for (int i = page->column_count - 1; i >= 0; i--) {
        type_draw(&gfx->type, box_take_right(&line, CELL_WIDTH), ALIGN_RIGHT, FACE_TEXT, paint,
                  row.cells[i]);
    }

    char rank[PAGE_CELL_SIZE] = "";
    if (page->is_ranked) {
        TEXT_FORMAT(rank, "%d.  ", index + 1);
    }
    widget_label(gfx, line, ALIGN_LEFT, FACE_TEXT, paint, "%s%s%s%s", rank, row.label,
                 row.value[0] != '\0' ? "     " : "", row.value);
}

void paint_table(struct gfx *gfx, struct box list, const struct page *page)
{
    if (page->row_count == 0 && page->empty_text != NULL) {
        type_draw(&gfx->type, list, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM, page->empty_text);
        return;
    }

    if (page->has_progress) {
        widget_meter(gfx, box_take_bottom(&list, GAP), page->progress, COLOUR_ACCENT);
    } else if (page->caption != NULL) {
        type_draw(&gfx->type, box_take_bottom(&list, ROW_HEIGHT), ALIGN_CENTRE, FACE_SMALL,
                  COLOUR_DIM, page->caption);
    }

    struct box line = box_inset(box_take_top(&list, ROW_HEIGHT), 12, 0);
    for (int i = page->column_count - 1; i >= 0; i--) {
        type_draw(&gfx->type, box_take_right(&line, CELL_WIDTH), ALIGN_RIGHT, FACE_BOLD,
                  COLOUR_ACCENT, page->headings[i]);
    }
    widget_words(gfx, &line, FACE_BOLD, COLOUR_ACCENT, page->label_heading);

    for (int i = widget_first_row(gfx->app->nav.cursor, page->row_count, list);
         i < page->row_count && list.height > 0; i++) {
        draw_table_row(gfx, widget_list_row(gfx, &list, i, page->row_key), page, i);
    }
}

static void draw_form(struct gfx *gfx, struct box area, const struct page *page)
{
    int cursor = gfx->app->nav.cursor;
    float height = (float)(page->row_count + 1) * ROW_HEIGHT;
    struct box list = widget_panel(gfx, box_centre(area, FORM_WIDTH, height), "");
    for (int i = widget_first_row(cursor, page->row_count, list); i < page->row_count; i++) {
        struct page_row row = page_get_row(page, gfx->app, i);
        struct hotspot hotspot = {box_take_top(&list, ROW_HEIGHT), {page->row_key, CURSOR_ROW, i}};
        widget_form_row(gfx, hotspot, &row, i == cursor);
    }
}

static void draw_text(struct gfx *gfx, struct box area, const struct page *page)
{
    struct box inside =
        box_inset(widget_panel(gfx, box_centre(area, TABLE_WIDTH, area.height), ""), GAP, GAP);
    for (int i = 0; i < page->row_count; i++) {
        struct page_row row = page_get_row(page, gfx->app, i);
        float height =
            widget_wrapped_height(gfx, FACE_TEXT, row.paragraph, inside.width - TOPIC_WIDTH);
        struct box topic = box_take_top(&inside, height + GAP);
        struct box left = box_take_left(&topic, TOPIC_WIDTH);
        widget_wrapped(gfx, &left, FACE_BOLD, COLOUR_ACCENT, row.label);
        widget_wrapped(gfx, &topic, FACE_TEXT, COLOUR_TEXT, row.paragraph);
    }
}

void paint_page(struct gfx *gfx, struct box area)
{
    struct page page;
    gfx->app->nav.screen->describe_page(gfx->app, &page);
    widget_top(gfx, &area, page.title, page.aside);

    if (page.kind == PAGE_TABLE) {
        paint_table(gfx, widget_panel(gfx, box_centre(area, TABLE_WIDTH, area.height), ""), &page);
    } else if (page.kind == PAGE_FORM) {
        draw_form(gfx, area, &page);
    } else {
        draw_text(gfx, area, &page);
    }
}

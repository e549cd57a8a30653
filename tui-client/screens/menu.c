#include "tui-client/screens/menu.h"

#include "base/text.h"
#include "client/screens/menu.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"

#define CUT_MARK ".."

enum {

    MENU_COLUMNS = 52,
    LABEL_COLUMNS = 24,
    WORDS_COLUMNS = 16,
    PING_COLUMNS = 9
};

/* An address that is cut short must not pass for another. */
static void draw_cut(struct canvas *canvas, struct rect line, struct style style, const char *text)
{
    if (canvas_text_width(canvas, text) > line.width) {
        struct rect end = rect_take_right(&line, text_width(CUT_MARK));
        canvas_text(canvas, &end, style, CUT_MARK);
    }
    canvas_text(canvas, &line, style, text);
}

static void draw_status(struct canvas *canvas, struct rect *line, const struct shard_status *status)
{
    canvas_label(canvas, rect_take_right(line, PING_COLUMNS), ALIGN_RIGHT, plain(INK_TEXT), "%s ",
                 status->ping);
    canvas_label(canvas, rect_take_right(line, text_width(status->words) + 1), ALIGN_RIGHT,
                 plain(status->has_people ? INK_GOOD : INK_DIM), "%s", status->words);
}

void menu_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct menu_item items[MAX_MENU_ITEMS];
    int count = menu_list_items(app, items);
    int columns = MENU_COLUMNS + (menu_has_statuses(app) ? WORDS_COLUMNS + PING_COLUMNS : 0);
    area = rect_centre(area, area.width, TITLE_ROWS + count + 2);
    struct rect list = rect_centre(rect_take_bottom(&area, count + 2), columns, count);
    title_draw(painter->canvas, area, app->options.waves ? app->now_ms : 0);

    for (int i = 0; i < count; i++) {
        struct rect line = widget_choice(painter->canvas, rect_row(list, i), i == app->nav.cursor,
                                         (struct click){"enter", CURSOR_ROW, i});
        draw_cut(painter->canvas, rect_take_left(&line, LABEL_COLUMNS - 1), plain(INK_BRIGHT),
                 items[i].label);
        rect_take_left(&line, 1);
        if (items[i].status.words[0] != '\0') {
            draw_status(painter->canvas, &line, &items[i].status);
        }
        draw_cut(painter->canvas, line, plain(INK_ACCENT), items[i].detail);
    }
}

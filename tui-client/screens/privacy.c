/* Draws what the shard stores about the player. */
#include "client/privacy.h"
#include "base/text.h"
#include "client/screens/screens.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    PAGE_COLUMNS = 80,
    TITLE_COLUMNS = 14
};

static void draw_topic(struct canvas *canvas, struct rect *area, const char *title,
                       const char *text, int gap)
{
    int rows = widget_count_lines(canvas, text, area->width - TITLE_COLUMNS);
    struct rect place = rect_take_top(area, rows + gap);
    canvas_label(canvas, rect_take_left(&place, TITLE_COLUMNS), ALIGN_LEFT, strong(INK_ACCENT),
                 "%s", title);
    widget_paragraph(canvas, &place, plain(INK_TEXT), text);
}

void privacy_draw(struct app *app, struct rect area)
{
    struct canvas *canvas = canvas_of(app);
    const struct welcome *welcome = &app->client->welcome;
    const char *contact = welcome->shard.operator_contact;
    widget_heading(canvas, rect_take_top(&area, 1), "Your data", welcome->shard.name);

    int gap = area.height >= 28;
    struct rect inside = widget_box(canvas, rect_centre(area, PAGE_COLUMNS, area.height),
                                    "What this shard keeps", INK_PAPER);
    rect_take_top(&inside, gap);
    for (const struct privacy_topic *topic = privacy_topics; topic->title != NULL; topic++) {
        draw_topic(canvas, &inside, topic->title, topic->text, gap);
    }

    draw_topic(canvas, &inside, "Contact",
               contact[0] != '\0' ? contact : "The operator has given none.", gap);
    if (!welcome->claimed) {
        draw_topic(canvas, &inside, "Your copy",
                   "Getting or erasing it needs a name that a key has claimed. Otherwise ask the "
                   "operator.",
                   gap);
    }
}

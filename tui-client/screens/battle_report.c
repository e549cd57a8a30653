#include "tui-client/screens/battle_report.h"

#include "base/text.h"
#include "tui-client/draw/war_map.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/war.h"

enum {
    HOLD_LABEL_COLUMNS = 8
};

static void draw_hold(struct canvas *canvas, struct rect line, const char *when, int owner,
                      int hold)
{
    canvas_label(canvas, rect_take_left(&line, HOLD_LABEL_COLUMNS), ALIGN_LEFT, plain(INK_TEXT),
                 "%s %d", when, hold);
    war_map_draw_hold(canvas, line, owner, hold);
}

void battle_report_draw(const struct painter *painter, struct rect box,
                        const struct battle_report *report)
{
    struct canvas *canvas = painter->canvas;
    const struct client *client = painter->app->client;
    struct rect inside = widget_box(canvas, box, "The war", INK_PAPER);
    struct rect hint = rect_centre(rect_row(inside, inside.height), strlen(" M Map "), 1);
    canvas_text(canvas, &hint, plain(INK_DIM), " ");
    widget_hint(canvas, &hint, "m", "Map");

    struct rect map_area = rect_inset(inside, -1, 0);
    map_area.height /= 2;
    map_area.height = rect_take_top(&inside, war_map_fit(client, map_area).height + 1).height - 1;
    war_draw_small_map(painter, map_area, report->region);

    widget_paragraph(canvas, &inside, strong(tone_inks[report->outcome.tone]),
                     report->outcome.text);
    if (report->has_holds) {
        draw_hold(canvas, rect_take_top(&inside, 1), "Was", report->owner_before,
                  report->hold_before);
        draw_hold(canvas, rect_take_top(&inside, 1), "Now", report->owner_after,
                  report->hold_after);
    }
    rect_take_top(&inside, 1);
    widget_paragraph(canvas, &inside, plain(INK_TEXT), report->advice.text);
}

void battle_report_draw_brief(struct canvas *canvas, struct rect area,
                              const struct battle_report *report)
{
    char holds[32] = "";
    if (report->has_holds && report->hold_before != report->hold_after) {
        TEXT_FORMAT(holds, "Hold %d %s %d. ", report->hold_before, GLYPH(canvas, "→", "->"),
                    report->hold_after);
    }
    canvas_label(canvas, rect_row(area, 0), ALIGN_CENTRE, strong(tone_inks[report->outcome.tone]),
                 "%s", report->outcome.text);
    canvas_label(canvas, rect_row(area, 1), ALIGN_CENTRE, plain(INK_TEXT), "%s%s", holds,
                 report->advice.text);
}

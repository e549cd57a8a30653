#include "tui-client/screens/results.h"

#include "base/clock.h"
#include "base/text.h"
#include "client/screens/results.h"
#include "tui-client/draw/scoreboard.h"
#include "tui-client/draw/widgets.h"

void results_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    const struct client *client = app->client;
    struct banner next_step = results_next_step(app);
    widget_heading(painter->canvas, rect_take_top(&area, 1), client->room.name, next_step.text);

    int rows = MIN(scoreboard_rows(client->play) + 6, area.height - 4);
    area = rect_centre(area, SCOREBOARD_COLUMNS + 2, rows + 8);
    struct rect inside =
        widget_box(painter->canvas, rect_take_top(&area, rows), "Results", INK_PAPER);
    struct banner verdict = results_verdict(app);
    struct banner record = results_record(app);
    const char *star = verdict.tone == TONE_OWN ? GLYPH(painter->canvas, "★", "*") : "";
    canvas_label(painter->canvas, rect_take_top(&inside, 2), ALIGN_CENTRE,
                 strong(tone_inks[verdict.tone]), "%s %s %s", star, verdict.text, star);
    canvas_label(painter->canvas, rect_take_bottom(&inside, 1), ALIGN_CENTRE,
                 plain(tone_inks[record.tone]), "%s", record.text);
    scoreboard_draw(painter->canvas, inside, client->play);
    painter_draw_chat(painter, area, "Chat");
}

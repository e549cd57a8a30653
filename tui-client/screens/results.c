#include "tui-client/screens/results.h"

#include "base/clock.h"
#include "base/text.h"
#include "client/model/listing.h"
#include "client/screens/results.h"
#include "tui-client/draw/scoreboard.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/battle_report.h"

enum {
    FRAME_ROWS = 4, /* the box, the verdict and the record */
    LEAST_CHAT_ROWS = 3,
    MOST_CHAT_ROWS = 8,
    MOST_BATTLE_ROWS = 26,
    AWARD_COLUMNS = 14,
    BATTLE_SCORE_COLUMNS = 54,
    LEAST_REPORT_COLUMNS = 22,
    MOST_REPORT_COLUMNS = 50
};

static void draw_award(struct canvas *canvas, struct rect line, const struct award_row *award)
{
    canvas_label(canvas, rect_take_left(&line, AWARD_COLUMNS + 2), ALIGN_LEFT, plain(INK_GOLD),
                 "%s %s", GLYPH(canvas, "★", "*"), award->title);
    canvas_text(canvas, &line, award->is_own ? strong(INK_OWN) : plain(INK_TEXT), award->name);
    canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_DIM), "%s", award->amount);
}

/* Takes its room from `area`: beside the scores if there is any, and otherwise above them. */
static void draw_battle(const struct painter *painter, struct rect *area)
{
    struct battle_report report = war_battle_report(painter->app->client);
    int columns = MIN(area->width - BATTLE_SCORE_COLUMNS, MOST_REPORT_COLUMNS);
    if (report.region == NO_REGION) {
        return;
    }

    if (columns >= LEAST_REPORT_COLUMNS) {
        *area = rect_centre(*area, BATTLE_SCORE_COLUMNS + columns, MOST_BATTLE_ROWS);
        battle_report_draw(painter, rect_take_right(area, columns), &report);
    } else {
        battle_report_draw_brief(painter->canvas, rect_take_top(area, BRIEF_REPORT_ROWS), &report);
    }
}

void results_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    const struct client *client = app->client;
    struct canvas *canvas = painter->canvas;
    struct banner next_step = results_next_step(app);
    widget_heading(canvas, rect_take_top(&area, 1), listing_room_title(&client->room).text,
                   next_step.text);
    draw_battle(painter, &area);

    /* Where rows are short, the blank ones between its parts go first. */
    struct award_row awards[MAX_AWARDS];
    int award_count = results_list_awards(app, awards);
    int rows = FRAME_ROWS + scoreboard_rows(client->play) + award_count;
    int gap = rows + 2 + LEAST_CHAT_ROWS <= area.height ? 1 : 0;
    rows = MIN(rows + 2 * gap, area.height - LEAST_CHAT_ROWS);
    area = rect_centre(area, SCOREBOARD_COLUMNS + 2, rows + MOST_CHAT_ROWS);
    struct rect inside = widget_box(canvas, rect_take_top(&area, rows), "Results", INK_PAPER);

    struct banner verdict = results_verdict(app);
    struct banner record = results_record(app);
    const char *star = verdict.tone == TONE_OWN ? GLYPH(canvas, "★", "*") : "";
    canvas_label(canvas, rect_take_top(&inside, 1 + gap), ALIGN_CENTRE,
                 strong(tone_inks[verdict.tone]), "%s %s %s", star, verdict.text, star);
    canvas_label(canvas, rect_take_bottom(&inside, 1), ALIGN_CENTRE, plain(tone_inks[record.tone]),
                 "%s", record.text);
    for (int i = award_count - 1; i >= 0; i--) {
        draw_award(canvas, rect_take_bottom(&inside, 1), &awards[i]);
    }
    rect_take_bottom(&inside, gap);
    scoreboard_draw(canvas, inside, client->play, app->nav.cursor, "Up, Down");
    painter_draw_chat(painter, area, "Chat");
}

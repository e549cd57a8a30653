#include "gfx-client/screens/results.h"

#include "client/screens/results.h"
#include "gfx-client/draw/scores.h"
#include "gfx-client/war/report.h"

enum {
    SIDE_WIDTH = 480,
    VERDICT_HEIGHT = 84,
    AWARD_HEIGHT = 62
};

static void draw_award(struct gfx *gfx, struct box box, const struct award_row *award)
{
    struct box badge = box_take_left(&box, 54);
    struct spot medal = {badge.x + 20, badge.y + badge.height / 2 + 4};
    for (int side = -1; side <= 1; side += 2) {
        display_line(&gfx->display, medal, (struct spot){medal.x + 9 * (float)side, medal.y - 24},
                     8, COLOUR_CHOSEN);
    }
    display_disc(&gfx->display, medal, 15, COLOUR_OWN);
    display_disc(&gfx->display, medal, 10, COLOUR_WAITING);

    struct box line = box_take_top(&box, AWARD_HEIGHT / 2.0F);
    widget_words(gfx, &line, FACE_BOLD, COLOUR_BRIGHT, award->title);
    type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM, award->amount);
    type_draw(&gfx->type, box_take_top(&box, 24), ALIGN_LEFT, FACE_TEXT,
              award->is_own ? COLOUR_OWN : COLOUR_TEXT, award->name);
}

static void draw_side(struct gfx *gfx, struct box side)
{
    struct award_row awards[MAX_AWARDS];
    int count = results_list_awards(gfx->app, awards);
    if (count > 0) {
        float height = (float)count * AWARD_HEIGHT + 2 * ROW_HEIGHT;
        struct box list = widget_panel(gfx, box_take_top(&side, height), "Awards");
        for (int i = 0; i < count; i++) {
            draw_award(gfx, box_take_top(&list, AWARD_HEIGHT), &awards[i]);
        }
    }
    widget_chat(gfx, side, "Chat", "enter");
}

void paint_results(struct gfx *gfx, struct box area)
{
    struct banner next_step = results_next_step(gfx->app);
    struct banner verdict = results_verdict(gfx->app);
    struct banner record = results_record(gfx->app);
    widget_top(gfx, &area, gfx->app->client->room.name, next_step.text);
    draw_side(gfx, box_take_right(&area, SIDE_WIDTH));

    report_draw(gfx, &area);
    struct box inside = widget_panel(gfx, area, "");
    type_draw(&gfx->type, box_take_top(&inside, VERDICT_HEIGHT), ALIGN_CENTRE, FACE_HEADING,
              widget_tone_colour(gfx, verdict.tone), verdict.text);
    type_draw(&gfx->type, box_take_bottom(&inside, ROW_HEIGHT), ALIGN_CENTRE, FACE_TEXT,
              widget_tone_colour(gfx, record.tone), record.text);
    scores_draw(gfx, inside, "Up, Down");
}

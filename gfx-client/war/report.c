#include "gfx-client/war/report.h"

#include "client/model/war_battle.h"
#include "gfx-client/war/war_map.h"

enum {
    REPORT_HEIGHT = 244,
    MAP_WIDTH = 340,
    HOLD_LABEL_WIDTH = 80,
    HOLD_FIGURE_WIDTH = 52,
    HOLD_ROW_HEIGHT = 32
};

static void draw_hold(struct gfx *gfx, struct box line, const char *when, int side, int hold)
{
    type_draw(&gfx->type, box_take_left(&line, HOLD_LABEL_WIDTH), ALIGN_LEFT, FACE_SMALL,
              COLOUR_DIM, when);
    widget_label(gfx, box_take_right(&line, HOLD_FIGURE_WIDTH), ALIGN_RIGHT, FACE_BOLD,
                 war_map_side_colour(gfx, side), "%d", hold);
    war_map_draw_hold(gfx, box_centre(line, line.width, 12), side, hold);
}

void report_draw(struct gfx *gfx, struct box *area)
{
    struct battle_report report = war_battle_report(gfx->app->client);
    if (report.region == NO_REGION) {
        return;
    }

    struct atlas *atlas = &gfx->war_maps->report;
    struct box box = widget_panel(gfx, box_take_bottom(area, REPORT_HEIGHT), "");
    war_map_draw(gfx, atlas, box_inset(box_take_left(&box, MAP_WIDTH), 0, 4));
    atlas_outline(atlas, &gfx->display, report.region, COLOUR_BRIGHT);
    widget_hotspot(gfx, (struct hotspot){atlas->box, {"m"}});

    box = box_inset(box, 0, 8);
    box_take_left(&box, 1.5F * GAP);
    if (report.has_holds) {
        draw_hold(gfx, box_take_bottom(&box, HOLD_ROW_HEIGHT), "Now", report.owner_after,
                  report.hold_after);
        draw_hold(gfx, box_take_bottom(&box, HOLD_ROW_HEIGHT), "Before", report.owner_before,
                  report.hold_before);
    }
    widget_wrapped(gfx, &box, FACE_BOLD, widget_tone_colour(gfx, report.outcome.tone),
                   report.outcome.text);
    box_take_top(&box, 6);
    widget_wrapped(gfx, &box, FACE_TEXT, COLOUR_TEXT, report.advice.text);
}

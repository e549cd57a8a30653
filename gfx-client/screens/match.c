#include "gfx-client/screens/match.h"

#include "client/screens/match.h"
#include "client/screens/watch.h"
#include "gfx-client/draw/field.h"
#include "gfx-client/draw/instruments.h"
#include "gfx-client/draw/scores.h"

enum {
    STATUS_HEIGHT = 44,
    VESSEL_HEIGHT = 54,
    SIDE_WIDTH = 236,
    SCOREBOARD_WIDTH = 760
};

/* While nothing moves they have the middle of the map, and otherwise the edge away from the player.
 */
static void draw_banners(struct gfx *gfx)
{
    const struct scene *scene = &gfx->app->match.scene;
    struct box rows = box_inset(gfx->camera.box, 0, GAP);
    if (scene->world->phase == PHASE_FREEZE) {
        box_take_top(&rows, rows.height / 2 - 100);
    } else if (scene->own != NULL &&
               camera_project(&gfx->camera, scene->own->at).y < rows.y + rows.height / 3) {
        box_take_top(&rows, rows.height - 112);
    }

    struct banner banners[MAX_BANNERS];
    for (int i = 0, count = match_banners(gfx->app, banners); i < count; i++) {
        struct box box = box_centre(box_take_top(&rows, 56),
                                    type_width(&gfx->type, FACE_HEADING, banners[i].text) + 48, 50);
        display_round(&gfx->display, box, 12, colour_fade(COLOUR_PAPER, 0.75F));
        type_draw(&gfx->type, box, ALIGN_CENTRE, FACE_HEADING,
                  widget_tone_colour(gfx, banners[i].tone), banners[i].text);
    }
}

void paint_match(struct gfx *gfx, struct box area)
{
    const struct match_screen *match = &gfx->app->match;
    const struct play *play = app_play(gfx->app);
    if (!match->has_picture) {
        type_draw(&gfx->type, area, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM, "Joining the match...");
        return;
    }

    struct hud hud;
    hud_build(&hud, &match->scene, play, &gfx->app->options);
    instruments_draw_status(gfx, box_take_top(&area, STATUS_HEIGHT), &hud.round);
    instruments_draw_vessel(gfx, box_take_bottom(&area, VESSEL_HEIGHT), &hud);
    struct box side = box_take_right(&area, SIDE_WIDTH);
    field_draw(gfx, area);
    instruments_draw_side(gfx, side, &hud);

    draw_banners(gfx);
    if (match_shows_scoreboard(gfx->app)) {
        struct box box = box_centre(area, SCOREBOARD_WIDTH, scores_height(play) + 2 * ROW_HEIGHT);
        scores_draw(gfx, widget_panel(gfx, box, "Scoreboard"), "Page-Up, Page-Down");
    }
}

static void seek_to_click(struct app *app, float across)
{
    watch_seek(app, (double)across * app->playback->replay->last_tick);
}

void paint_watch(struct gfx *gfx, struct box area)
{
    struct box line = box_inset(box_take_bottom(&area, ROW_HEIGHT), GAP, 0);
    paint_match(gfx, area);
    if (!gfx->app->match.has_picture) {
        return;
    }

    struct watch_bar bar;
    watch_describe(gfx->app, &bar);
    type_draw(&gfx->type, box_take_left(&line, 280), ALIGN_LEFT, FACE_BOLD, COLOUR_OWN,
              bar.followed);
    if (!bar.is_replay) {
        type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_TEXT, COLOUR_DIM, bar.status);
        return;
    }

    widget_label(gfx, box_take_right(&line, 280), ALIGN_RIGHT, FACE_TEXT, COLOUR_TEXT,
                 "%d:%02d / %d:%02d   ×%g%s", bar.position_s / 60, bar.position_s % 60,
                 bar.length_s / 60, bar.length_s % 60, bar.speed, bar.is_paused ? "  ❚❚" : "");
    widget_meter(gfx, line, bar.progress, COLOUR_ACCENT);
    widget_hotspot(gfx, (struct hotspot){line, {.prepare = seek_to_click}});
}

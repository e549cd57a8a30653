#include "gfx-client/screens/match.h"

#include "client/model/war_battle.h"
#include "client/screens/match.h"
#include "client/screens/watch.h"
#include "gfx-client/draw/field.h"
#include "gfx-client/draw/instruments.h"
#include "gfx-client/draw/labels.h"
#include "gfx-client/draw/scores.h"

enum {
    STATUS_HEIGHT = 44,
    VESSEL_HEIGHT = 54,
    BANNER_HEIGHT = 48,
    SCOREBOARD_WIDTH = 760
};

/* They keep to the top of the map, or to its bottom while the player is up there. */
static struct box place_banners(struct gfx *gfx, const struct banner *banners, int count)
{
    const struct scene_vehicle *own = gfx->app->match.scene.own;
    struct box field = box_inset(gfx->camera.box, 0, GAP);
    bool is_high =
        own != NULL && camera_project(&gfx->camera, own->at).y < field.y + field.height / 3;
    float width = 0;
    for (int i = 0; i < count; i++) {
        width = MAX(width, type_width(&gfx->type, FACE_HEADING, banners[i].text) + 3 * GAP);
    }

    float height = (float)count * BANNER_HEIGHT;
    return box_centre(is_high ? box_take_bottom(&field, height) : box_take_top(&field, height),
                      width, height);
}

static void draw_words(struct gfx *gfx)
{
    struct banner banners[MAX_BANNERS];
    int count = match_banners(gfx->app, banners);
    struct box rows = place_banners(gfx, banners, count);
    labels_draw(gfx, rows);

    display_round(&gfx->display, rows, 12, colour_fade(COLOUR_PAPER, 0.75F));
    for (int i = 0; i < count; i++) {
        type_draw(&gfx->type, box_take_top(&rows, BANNER_HEIGHT), ALIGN_CENTRE, FACE_HEADING,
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
    if (gfx->app->playback == NULL) {
        hud.round.region = war_battle_region_name(gfx->app->client);
    }
    instruments_draw_status(gfx, box_take_top(&area, STATUS_HEIGHT), &hud);
    instruments_draw_vessel(gfx, box_take_bottom(&area, VESSEL_HEIGHT), &hud);
    struct box side = box_take_right(&area, MATCH_SIDE_WIDTH);
    field_draw(gfx, area);
    instruments_draw_side(gfx, side, &hud);

    draw_words(gfx);
    if (match_shows_scoreboard(gfx->app)) {
        struct box box = box_centre(area, SCOREBOARD_WIDTH, scores_height(play) + 2 * ROW_HEIGHT);
        scores_draw(gfx, widget_panel(gfx, box, "Scoreboard"), "Page-Up, Page-Down");
    }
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
    instruments_draw_timeline(gfx, line, bar.progress);
}

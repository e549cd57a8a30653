/* Draws a match, whether it is played or watched, and its results. */
#include "client/match/standings.h"
#include "gfx-client/draw/field.h"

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
    const struct scene *scene = &gfx->app.match.scene;
    struct box rows = box_inset(gfx->camera.box, 0, GAP);
    if (scene->world->phase == PHASE_FREEZE) {
        box_take_top(&rows, rows.height / 2 - 100);
    } else if (scene->own != NULL &&
               camera_project(&gfx->camera, scene->own->at).y < rows.y + rows.height / 3) {
        box_take_top(&rows, rows.height - 112);
    }

    struct banner banners[MAX_BANNERS];
    for (int i = 0, count = match_banners(&gfx->app, banners); i < count; i++) {
        struct box box = box_centre(box_take_top(&rows, 56),
                                    type_width(&gfx->type, FACE_HEADING, banners[i].text) + 48, 50);
        display_round(&gfx->display, box, 12, colour_fade(COLOUR_PAPER, 0.75F));
        type_draw(&gfx->type, box, ALIGN_CENTRE, FACE_HEADING, tone_colours[banners[i].tone],
                  banners[i].text);
    }
}

static float scoreboard_height(const struct play *play)
{
    const struct roster_entry *standings[MAX_PLAYERS];
    return (float)(standings_all(play, standings) + 3) * ROW_HEIGHT;
}

/* False until there is a picture. */
static bool draw_picture(struct gfx *gfx, struct box area)
{
    struct match_screen *match = &gfx->app.match;
    struct play *play = app_play(&gfx->app);
    if (!scene_update(&match->scene, &play->prediction, gfx->app.now_ms)) {
        type_draw(&gfx->type, area, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM, "Joining the match...");
        return false;
    }

    effects_update(&match->effects, &match->scene, play);
    instruments_draw_status(gfx, box_take_top(&area, STATUS_HEIGHT));
    instruments_draw_vessel(gfx, box_take_bottom(&area, VESSEL_HEIGHT));
    struct box side = box_take_right(&area, SIDE_WIDTH);
    field_draw(gfx, area);
    instruments_draw_side(gfx, side);

    int first;
    if (match_shows_chat(&gfx->app, &first)) {
        struct box lines = box_inset(gfx->camera.box, GAP, 8);
        widget_chat_lines(gfx, box_take_bottom(&lines, 240), first);
    }
    draw_banners(gfx);
    if (match->shows_scores || (play->is_over && play->prediction.only_watches)) {
        widget_scoreboard(gfx,
                          widget_panel(gfx,
                                       box_centre(area, SCOREBOARD_WIDTH, scoreboard_height(play)),
                                       "Scoreboard"),
                          play);
    }
    return true;
}

void paint_match(struct gfx *gfx, struct box area)
{
    draw_picture(gfx, area);
}

static void seek_to_click(struct app *app, float across)
{
    playback_seek(app->playback, (double)across * app->playback->replay->last_tick);
    app->match.effects = (struct effects){0};
}

void paint_watch(struct gfx *gfx, struct box area)
{
    struct app *app = &gfx->app;
    struct playback *playback = app->playback;
    if (playback != NULL) {
        playback_update(playback, app->now_ms);
    }
    struct box line = box_inset(box_take_bottom(&area, ROW_HEIGHT), GAP, 0);
    if (!draw_picture(gfx, area)) {
        return;
    }

    const struct play *play = app_play(app);
    type_draw(&gfx->type, box_take_left(&line, 280), ALIGN_LEFT, FACE_BOLD, COLOUR_OWN,
              play->prediction.player != NOBODY ? play->players[play->prediction.player].entry.name
                                                : "The whole map");
    if (playback == NULL) {
        widget_label(gfx, line, ALIGN_RIGHT, FACE_TEXT, COLOUR_DIM,
                     play->is_over ? "Waiting for the next match in %s" : "Watching %s",
                     app->client->room.name);
        return;
    }

    int at_s = (int)playback->tick / TICKS_PER_S;
    int length_s = playback->replay->last_tick / TICKS_PER_S;
    widget_label(gfx, box_take_right(&line, 280), ALIGN_RIGHT, FACE_TEXT, COLOUR_TEXT,
                 "%d:%02d / %d:%02d   ×%g%s", at_s / 60, at_s % 60, length_s / 60, length_s % 60,
                 playback->speed, playback->is_paused ? "  ❚❚" : "");
    widget_meter(gfx, line, playback->tick / MAX(playback->replay->last_tick, 1), COLOUR_ACCENT);
    widget_hotspot(gfx, (struct hotspot){line, .prepare = seek_to_click});
}

void paint_results(struct gfx *gfx, struct box area)
{
    const struct client *client = gfx->app.client;
    struct banner next_step = results_next_step(&gfx->app);
    struct banner verdict = results_verdict(&gfx->app);
    struct banner record = results_record(&gfx->app);
    widget_top(gfx, &area, client->room.name, next_step.text);

    area = box_centre(area, SCOREBOARD_WIDTH + 100, scoreboard_height(client->play) + 320);
    widget_chat(gfx, box_take_bottom(&area, 210), "Chat", "enter");
    struct box inside = widget_panel(gfx, area, "");
    type_draw(&gfx->type, box_take_top(&inside, 70), ALIGN_CENTRE, FACE_HEADING,
              tone_colours[verdict.tone], verdict.text);
    type_draw(&gfx->type, box_take_bottom(&inside, ROW_HEIGHT), ALIGN_CENTRE, FACE_TEXT,
              tone_colours[record.tone], record.text);
    widget_scoreboard(gfx, inside, client->play);
}

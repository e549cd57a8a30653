#include "tui-client/screens/match.h"

#include "base/text.h"
#include "client/model/war_battle.h"
#include "client/screens/match.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/labels.h"
#include "tui-client/draw/marks.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/scoreboard.h"
#include "tui-client/draw/sprites.h"
#include "tui-client/draw/widgets.h"

enum {
    LEAST_SIDE_COLUMNS = 16,
    MOST_SIDE_COLUMNS = 32,
    NEAR_COLUMN = TILE_SIZE / 4,
    /* Of a huge terminal, since the shard sends nothing from much farther away. */
    MOST_NEAR_COLUMNS = 200,
    MOST_NEAR_ROWS = 70,
};

/* How much of the terrain the map shows, and in how many cells. */
struct framing {
    struct rect field;
    struct point span;
};

static struct framing frame_map(const struct app *app, struct rect area)
{
    const struct sea *sea = &app_play(app)->prediction.arena.rules->sea;
    struct point size = app->match.scene.terrain->size;
    enum zoom zoom = match_zoom(app);
    if (zoom == ZOOM_NEAR) {
        int columns =
            MIN(MIN(area.width - area.width / 12, MOST_NEAR_COLUMNS), size.x / NEAR_COLUMN);
        int rows = MIN(MIN(area.height, MOST_NEAR_ROWS), size.y / (2 * NEAR_COLUMN));
        return (struct framing){rect_centre(area, columns, rows),
                                {columns * NEAR_COLUMN, rows * 2 * NEAR_COLUMN}};
    }

    struct point span =
        zoom == ZOOM_FAR ? (struct point){MIN(size.x, sea->width), MIN(size.y, sea->height)} : size;
    return (struct framing){map_fit(area, span), span};
}

/* They keep to the top of the map, or to its bottom while the player is up there. */
static struct rect place_banners(const struct painter *painter, const struct banner *banners,
                                 int count)
{
    const struct scene *scene = &painter->app->match.scene;
    struct rect field = painter->maps->field.rect;
    bool is_high = scene->own != NULL && map_project(&painter->maps->field, scene->own->at).y <
                                             field.y + field.height / 3;
    int width = 0;
    for (int i = 0; i < count; i++) {
        width = MAX(width, canvas_text_width(painter->canvas, banners[i].text) + 4);
    }
    return rect_centre(is_high ? rect_take_bottom(&field, count) : rect_take_top(&field, count),
                       width, count);
}

static void draw_words(const struct painter *painter, const struct stage *stage)
{
    struct banner banners[MAX_BANNERS];
    int count = match_banners(painter->app, banners);
    struct rect rows = place_banners(painter, banners, count);
    labels_draw(stage, app_play(painter->app), rows);

    struct spot cursor;
    if (match_find_cursor(painter->app, &cursor)) {
        labels_draw_cursor(stage, cursor);
    }

    canvas_fill(painter->canvas, rows, ' ', on_ground(INK_TEXT, INK_PAPER));
    for (int i = 0; i < count; i++) {
        canvas_label(painter->canvas, rect_row(rows, i), ALIGN_CENTRE,
                     strong(tone_inks[banners[i].tone]), "%s", banners[i].text);
    }
}

static void draw_field(const struct painter *painter, struct framing framing)
{
    const struct app *app = painter->app;
    const struct match_screen *match = &app->match;
    const struct arena *arena = &app_play(app)->prediction.arena;
    const struct terrain *terrain = match->scene.terrain;
    struct map *map = &painter->maps->field;
    struct stage stage = {painter->canvas, map, &match->scene, painter->frugal};

    /* A sea takes too long to paint for it to glide. */
    if (match->scene.own != NULL) {
        struct point cell = {framing.span.x / framing.field.width,
                             framing.span.y / framing.field.height};
        map_follow(map, match->scene.own, terrain->size, framing.span, cell,
                   !painter->frugal && terrain->land != NULL);
    }
    map_draw(map, painter->canvas, framing.field, terrain, framing.span);
    if (!painter->canvas->thin && terrain->land == NULL) {
        map_draw_waves(map, painter->canvas,
                       app->options.waves ? app->now_ms / (stage.frugal ? 3 : 1) : 0);
    }
    if (!painter->canvas->thin && match_has_fog(app)) {
        map_draw_fog(map, painter->canvas, &match->fog);
    }

    marks_draw_zones(&stage);
    if (!painter->canvas->thin && terrain->land == NULL) {
        marks_draw_foam(&stage, &match->effects);
    }
    if (app->options.aim_line) {
        marks_draw_aim(&stage, arena);
    }
    marks_draw_volcano(&stage, &arena->rules->sea);
    marks_draw_shots(&stage);
    sprites_draw_vehicles(&stage);
    marks_draw_blasts(&stage, &match->effects);
    draw_words(painter, &stage);
}

static void draw_minimap(const struct painter *painter, struct rect *side,
                         const struct scene *scene)
{
    struct rect rect = map_fit((struct rect){side->x, side->y, side->width, side->height / 3},
                               scene->terrain->size);
    rect.y = rect_take_top(side, rect.height).y;
    map_draw(&painter->maps->minimap, painter->canvas, rect, scene->terrain, scene->terrain->size);
    sprites_draw_pips(&(struct stage){painter->canvas, &painter->maps->minimap, scene});
}

/* Chat takes the place of the scores and the news while there is any, and so never covers the map.
 */
static void draw_side(const struct painter *painter, struct rect side, const struct hud *hud)
{
    const struct app *app = painter->app;
    struct chat chat;
    panel_draw_crew(painter->canvas, &side, hud);
    if (!match_list_chat(app, &chat)) {
        scoreboard_draw_brief(painter->canvas, &side, &app->match.scene, app_play(app));
        panel_draw_feed(painter->canvas, side, hud);
        return;
    }

    chat_pane_draw(painter->canvas, side, &chat, app->client->welcome.player_id, app->wall_s,
                   INK_PAPER);
}

void match_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct canvas *canvas = painter->canvas;
    const struct play *play = app_play(app);
    const struct scene *scene = &app->match.scene;
    if (!app->match.has_picture) {
        canvas_label(canvas, rect_centre(area, area.width, 1), ALIGN_CENTRE, plain(INK_DIM),
                     "Joining the match...");
        return;
    }

    struct hud hud;
    hud_build(&hud, scene, play, &app->options);

    struct link_status link = {0};
    if (app->playback == NULL) {
        hud.round.region = war_battle_region_name(app->client);
        link = link_status_of(&app->client->connection.meter);
    }
    panel_draw_status(canvas, rect_take_top(&area, 1), &hud, &link);
    panel_draw_vessel(
        canvas, rect_take_bottom(&area, play->prediction.only_watches ? 1 : PANEL_ROWS), &hud);

    struct framing framing =
        frame_map(app, (struct rect){area.x, area.y, area.width - LEAST_SIDE_COLUMNS, area.height});
    struct rect side = rect_centre(area, framing.field.width + MOST_SIDE_COLUMNS, area.height);
    framing.field.x = rect_take_left(&side, framing.field.width + 1).x;
    draw_field(painter, framing);
    if (framing.span.x < scene->terrain->size.x || framing.span.y < scene->terrain->size.y) {
        draw_minimap(painter, &side, scene);
    }
    draw_side(painter, side, &hud);

    if (match_shows_scoreboard(app)) {
        struct rect box = rect_centre(area, SCOREBOARD_COLUMNS, scoreboard_rows(play) + 2);
        scoreboard_draw(canvas, widget_box(canvas, box, "Scoreboard", INK_PANEL), play,
                        app->nav.cursor, "Page-Up, Page-Down");
    }
}

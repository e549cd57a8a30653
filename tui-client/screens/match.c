#include "tui-client/screens/match.h"

#include "base/text.h"
#include "client/screens/match.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/scoreboard.h"
#include "tui-client/draw/sprites.h"
#include "tui-client/draw/widgets.h"

enum {
    LEAST_SIDE_COLUMNS = 16,
    MOST_SIDE_COLUMNS = 32,
    /* Across the map, however wide the terminal, which bounds what a frame costs. */
    MOST_FOG_SAMPLES = 100
};

static void draw_labels(const struct painter *painter, const struct stage *stage)
{
    for (int i = 0; i < stage->scene->world->vehicle_count; i++) {
        const char *label = match_label(painter->app, &stage->scene->vehicles[i]);
        if (label != NULL) {
            sprites_draw_label(stage, &stage->scene->vehicles[i], label);
        }
    }
}

static void draw_banner(const struct painter *painter, struct rect *rows, enum ink ink,
                        const char *text)
{
    struct rect line =
        rect_centre(rect_take_top(rows, 1), canvas_text_width(painter->canvas, text) + 4, 1);
    canvas_fill(painter->canvas, line, ' ', on_ground(ink, INK_PAPER));
    canvas_label(painter->canvas, line, ALIGN_CENTRE, strong(ink), "%s", text);
}

/* While nothing moves they have the middle of the map, and otherwise the edge away from the player.
 */
static void draw_banners(const struct painter *painter, const struct scene *scene)
{
    const struct world *world = scene->world;
    struct rect rows = painter->maps->field.rect;
    bool is_high = scene->own != NULL &&
                   map_project(&painter->maps->field, scene->own->at).y < rows.y + rows.height / 3;
    if (world->phase == PHASE_FREEZE) {
        rect_take_top(&rows, rows.height / 2 - 1);
    } else if (is_high) {
        rect_take_top(&rows, rows.height - 2);
    }

    struct banner banners[MAX_BANNERS];
    for (int i = 0, count = match_banners(painter->app, banners); i < count; i++) {
        draw_banner(painter, &rows, tone_inks[banners[i].tone], banners[i].text);
    }
}

static void draw_chat(const struct painter *painter)
{
    const struct app *app = painter->app;
    int first;
    struct rect area = painter->maps->field.rect;
    if (match_shows_chat(app, &first)) {
        const struct chat *chat = &app->client->chat;
        chat_pane_draw(painter->canvas, rect_take_bottom(&area, area.height / 3), chat, first,
                       MAX(chat->count - app->chat.scroll, 0), app->client->welcome.player_id,
                       app->wall_s, INK_PAPER);
    }
}

static void draw_fog(const struct painter *painter)
{
    const struct map *map = &painter->maps->field;
    int stride = map->rect.width / MOST_FOG_SAMPLES + 1;
    for (int y = map->rect.y; y < map->rect.y + map->rect.height; y++) {
        bool is_seen = true;
        for (int column = 0; column < map->rect.width; column++) {
            int x = map->rect.x + column;
            if (column % stride == 0) {
                is_seen = match_sees(painter->app, map_point_of_cell(map, x, y));
            }
            if (!is_seen) {
                map_shade(map, painter->canvas, x, y);
            }
        }
    }
}

static void draw_field(const struct painter *painter, struct rect rect, struct point span)
{
    const struct app *app = painter->app;
    const struct match_screen *match = &app->match;
    const struct play *play = app_play(app);
    struct stage stage = {painter->canvas, &painter->maps->field, &match->scene, painter->frugal};

    if (match->scene.own != NULL) {
        map_follow(&painter->maps->field, match->scene.own->at, match->scene.terrain->size, span);
    } else if (play->prediction.player == NOBODY) {
        painter->maps->field.origin = (struct point){0};
    }
    map_draw(&painter->maps->field, painter->canvas, rect, match->scene.terrain, span);
    if (!painter->canvas->thin) {
        if (match->scene.terrain->land == NULL) {
            map_draw_waves(&painter->maps->field, painter->canvas,
                           app->options.waves ? app->now_ms / (stage.frugal ? 3 : 1) : 0);
        }
        if (match_has_fog(app)) {
            draw_fog(painter);
        }
        sprites_draw_foam(&stage, &match->effects);
    }
    if (app->options.aim_line) {
        sprites_draw_aim(&stage, &play->prediction.arena);
    }
    sprites_draw_volcano(&stage, &play->prediction.arena.rules->sea);
    draw_chat(painter);
    draw_labels(painter, &stage);
    sprites_draw_shots(&stage);
    sprites_draw_vehicles(&stage);
    sprites_draw_blasts(&stage, &match->effects);
    draw_banners(painter, &match->scene);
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
        link = link_status_of(&app->client->connection.meter);
    }
    panel_draw_status(canvas, rect_take_top(&area, 1), &hud.round, &link);
    panel_draw_vessel(
        canvas, rect_take_bottom(&area, play->prediction.only_watches ? 1 : PANEL_ROWS), &hud);

    /* One screen shows as much as the classic sea. */
    struct point size = scene->terrain->size;
    struct point span = {MIN(size.x, play->prediction.arena.rules->sea.width),
                         MIN(size.y, play->prediction.arena.rules->sea.height)};
    span = play->prediction.player == NOBODY ? size : span;
    struct rect field =
        map_fit((struct rect){area.x, area.y, area.width - LEAST_SIDE_COLUMNS, area.height}, span);
    struct rect side = rect_centre(area, field.width + MOST_SIDE_COLUMNS, area.height);
    field.x = rect_take_left(&side, field.width + 1).x;
    draw_field(painter, field, span);
    if (span.x < size.x || span.y < size.y) {
        draw_minimap(painter, &side, scene);
    }
    panel_draw_crew(canvas, &side, &hud);
    scoreboard_draw_brief(canvas, &side, play);
    panel_draw_feed(canvas, side, &hud);

    if (match_shows_scoreboard(app)) {
        struct rect box = rect_centre(area, SCOREBOARD_COLUMNS, scoreboard_rows(play) + 2);
        scoreboard_draw(canvas, widget_box(canvas, box, "Scoreboard", INK_PANEL), play);
    }
}

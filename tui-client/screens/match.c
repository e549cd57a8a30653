/* Draws a match: the map with everything on it, and the instruments. */
#include "base/text.h"
#include "client/screens/screens.h"
#include "room/settings/room_settings.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/scoreboard.h"
#include "tui-client/draw/sprites.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

enum {
    LEAST_SIDE_COLUMNS = 16,
    MOST_SIDE_COLUMNS = 32,
    /* Across the map, however wide the terminal, which bounds what a frame costs. */
    MOST_FOG_SAMPLES = 100
};

static void draw_labels(const struct app *app, const struct stage *stage)
{
    for (int i = 0; i < stage->scene->world->vehicle_count; i++) {
        const char *label = match_label(app, &stage->scene->vehicles[i]);
        if (label != NULL) {
            sprites_draw_label(stage, &stage->scene->vehicles[i], label);
        }
    }
}

static void draw_banner(struct app *app, struct rect *rows, enum ink ink, const char *text)
{
    struct rect line =
        rect_centre(rect_take_top(rows, 1), canvas_text_width(canvas_of(app), text) + 4, 1);
    canvas_fill(canvas_of(app), line, ' ', on_ground(ink, INK_PAPER));
    canvas_label(canvas_of(app), line, ALIGN_CENTRE, strong(ink), "%s", text);
}

/* While nothing moves they have the middle of the map, and otherwise the edge away from the player.
 */
static void draw_banners(struct app *app, const struct scene *scene)
{
    const struct world *world = scene->world;
    struct rect rows = tui_of(app)->map.rect;
    bool is_high = scene->own != NULL &&
                   map_project(&tui_of(app)->map, scene->own->at).y < rows.y + rows.height / 3;
    if (world->phase == PHASE_FREEZE) {
        rect_take_top(&rows, rows.height / 2 - 1);
    } else if (is_high) {
        rect_take_top(&rows, rows.height - 2);
    }

    struct banner banners[MAX_BANNERS];
    for (int i = 0, count = match_banners(app, banners); i < count; i++) {
        draw_banner(app, &rows, tone_inks[banners[i].tone], banners[i].text);
    }
}

static void draw_chat(struct app *app)
{
    int first;
    struct rect area = tui_of(app)->map.rect;
    if (match_shows_chat(app, &first)) {
        const struct chat *chat = &app->client->chat;
        chat_pane_draw(canvas_of(app), rect_take_bottom(&area, area.height / 3), chat, first,
                       MAX(chat->count - app->chat_scroll, 0), app->client->welcome.player_id,
                       app->wall_s, INK_PAPER);
    }
}

static void draw_fog(struct app *app)
{
    const struct map *map = &tui_of(app)->map;
    int stride = map->rect.width / MOST_FOG_SAMPLES + 1;
    for (int y = map->rect.y; y < map->rect.y + map->rect.height; y++) {
        bool is_seen = true;
        for (int column = 0; column < map->rect.width; column++) {
            int x = map->rect.x + column;
            if (column % stride == 0) {
                is_seen = match_sees(app, map_place_of_cell(map, x, y));
            }
            if (!is_seen) {
                map_shade(map, canvas_of(app), x, y);
            }
        }
    }
}

static void draw_field(struct app *app, struct rect rect, struct point span)
{
    struct match_screen *match = &app->match;
    struct play *play = app_play(app);
    struct stage stage = {canvas_of(app), &tui_of(app)->map, &match->scene,
                          tui_of(app)->terminal.frugal};
    effects_update(&match->effects, &match->scene, play);

    if (match->scene.own != NULL) {
        map_follow(&tui_of(app)->map, match->scene.own->at, match->scene.terrain->size, span);
    } else if (play->prediction.player == NOBODY) {
        tui_of(app)->map.origin = (struct point){0};
    }
    map_draw(&tui_of(app)->map, canvas_of(app), rect, match->scene.terrain, span);
    if (!canvas_of(app)->thin) {
        if (match->scene.terrain->land == NULL) {
            map_draw_waves(&tui_of(app)->map, canvas_of(app),
                           app->options.waves ? app->now_ms / (stage.frugal ? 3 : 1) : 0);
        }
        if (match_has_fog(app)) {
            draw_fog(app);
        }
        sprites_draw_foam(&stage, &match->effects);
    }
    if (app->options.aim_line) {
        sprites_draw_aim(&stage, &play->prediction.arena);
    }
    sprites_draw_volcano(&stage, &play->prediction.arena.rules->sea);
    draw_chat(app);
    draw_labels(app, &stage);
    sprites_draw_shots(&stage);
    sprites_draw_vehicles(&stage);
    sprites_draw_blasts(&stage, &match->effects);
    draw_banners(app, &match->scene);
}

static void draw_minimap(struct app *app, struct rect *side, const struct scene *scene)
{
    struct rect rect = map_fit((struct rect){side->x, side->y, side->width, side->height / 3},
                               scene->terrain->size);
    rect.y = rect_take_top(side, rect.height).y;
    map_draw(&tui_of(app)->minimap, canvas_of(app), rect, scene->terrain, scene->terrain->size);
    sprites_draw_pips(&(struct stage){canvas_of(app), &tui_of(app)->minimap, scene});
}

bool match_draw_picture(struct app *app, struct rect area)
{
    struct canvas *canvas = canvas_of(app);
    struct play *play = app_play(app);
    const struct scene *scene = &app->match.scene;
    if (!scene_update(&app->match.scene, &play->prediction, app->now_ms)) {
        canvas_label(canvas, rect_centre(area, area.width, 1), ALIGN_CENTRE, plain(INK_DIM),
                     "Joining the match...");
        return false;
    }

    panel_draw_status(canvas, rect_take_top(&area, 1), play,
                      app->playback == NULL ? &app->client->connection.meter : NULL, scene);
    panel_draw_vessel(canvas,
                      rect_take_bottom(&area, play->prediction.only_watches ? 1 : PANEL_ROWS),
                      scene, play->prediction.arena.rules, &app->options);

    /* One screen shows as much as the classic sea. */
    struct point size = scene->terrain->size;
    struct point span = {MIN(size.x, play->prediction.arena.rules->sea.width),
                         MIN(size.y, play->prediction.arena.rules->sea.height)};
    span = play->prediction.player == NOBODY ? size : span;
    struct rect field =
        map_fit((struct rect){area.x, area.y, area.width - LEAST_SIDE_COLUMNS, area.height}, span);
    struct rect side = rect_centre(area, field.width + MOST_SIDE_COLUMNS, area.height);
    field.x = rect_take_left(&side, field.width + 1).x;
    draw_field(app, field, span);
    if (span.x < size.x || span.y < size.y) {
        draw_minimap(app, &side, scene);
    }
    panel_draw_crew(canvas, &side, scene, play, &app->options);
    scoreboard_draw_brief(canvas, &side, play);
    panel_draw_feed(canvas, side, play, app->now_ms);

    if (app->match.shows_scores || (play->is_over && play->prediction.only_watches)) {
        struct rect box = rect_centre(area, SCOREBOARD_COLUMNS, scoreboard_rows(play) + 2);
        scoreboard_draw(canvas, widget_box(canvas, box, "Scoreboard", INK_PANEL), play);
    }
    return true;
}

void match_draw(struct app *app, struct rect area)
{
    match_draw_picture(app, area);
}

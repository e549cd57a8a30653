/* The match: the map with everything on it, the instruments, and the controls. */
#include "base/text.h"
#include "proto/room_settings.h"
#include "tui-client/app.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/scoreboard.h"
#include "tui-client/draw/sprites.h"
#include "tui-client/draw/widgets.h"

enum {
    LEAST_SIDE_COLUMNS = 16,
    MOST_SIDE_COLUMNS = 32,
    CHAT_SHOWN_MS = 9000,
    CHAT_LINES_SHOWN = 3,
    NEWS_SHOWN_MS = 3500,
    /* The own vehicle is pointed out for this long after the player first sees it. */
    INTRODUCTION_MS = 3000,
};

static void draw_labels(const struct app *app, const struct stage *stage)
{
    const struct play *play = app_play(app);
    const struct scene *scene = stage->scene;
    bool frozen = scene->world->phase == PHASE_FREEZE;

    for (int i = 0; i < scene->world->vehicle_count; i++) {
        const struct scene_vehicle *seen = &scene->vehicles[i];
        if (seen->vehicle->state != VEHICLE_ALIVE) {
            continue;
        }
        if (play->prediction.only_watches) {
            sprites_draw_label(stage, seen, play_vehicle_name(play, seen->vehicle));
        } else if (seen == scene->own &&
                   (frozen || seen->shielded || app->now_ms - play->began_ms < INTRODUCTION_MS)) {
            sprites_draw_label(stage, seen, " YOU ");
        } else if (frozen) {
            sprites_draw_label(stage, seen, play_vehicle_name(play, seen->vehicle));
        }
    }
}

void match_draw_banner(struct app *app, struct rect *rows, enum ink ink, const char *text)
{
    struct rect line =
        rect_centre(rect_take_top(rows, 1), canvas_text_width(app->canvas, text) + 4, 1);
    canvas_fill(app->canvas, line, ' ', on_ground(ink, INK_PAPER));
    canvas_label(app->canvas, line, ALIGN_CENTRE, strong(ink), "%s", text);
}

static bool is_fresh(const struct app *app, const struct feed_line *line)
{
    return line->text[0] != '\0' && app->now_ms - line->at_ms < NEWS_SHOWN_MS;
}

/* While nothing moves they have the middle of the map, and otherwise the edge away from the player.
 */
static void draw_banners(struct app *app, const struct scene *scene)
{
    const struct play *play = app_play(app);
    const struct world *world = scene->world;
    struct rect rows = app->map.rect;
    bool is_high =
        scene->own != NULL && map_project(&app->map, scene->own->at).y < rows.y + rows.height / 3;
    if (world->phase == PHASE_FREEZE) {
        rect_take_top(&rows, rows.height / 2 - 1);
    } else if (is_high) {
        rect_take_top(&rows, rows.height - 2);
    }

    char text[96];
    int seconds = panel_seconds_until(world, world->phase_ends_tick);
    float to_land = scene_seconds_to_land(scene);
    if (is_fresh(app, &play->round_verdict)) {
        match_draw_banner(app, &rows, play->round_verdict.tone == FEED_GOOD ? INK_GOOD : INK_BRIGHT,
                          play->round_verdict.text);
    } else if (is_fresh(app, &play->own_fate)) {
        match_draw_banner(app, &rows, INK_BAD, play->own_fate.text);
    }

    if (world->phase == PHASE_FREEZE) {
        TEXT_FORMAT(text, "Round %d starts in %d", world->round, seconds);
        match_draw_banner(app, &rows, INK_OWN, text);
    } else if (scene->own != NULL && !play->prediction.only_watches && to_land >= 0 &&
               !scene->own->shielded) {
        match_draw_banner(app, &rows, to_land < 1 ? INK_BAD : INK_WAITING,
                          to_land < 1 ? "!! LAND AHEAD !!" : "LAND AHEAD");
    } else if (world->phase == PHASE_AFTERMATH) {
        TEXT_FORMAT(text, "The round ends in %d", seconds);
        match_draw_banner(app, &rows, INK_BRIGHT, text);
    }
}

static void draw_chat(struct app *app)
{
    const struct client *client = app->client;
    const struct chat *chat = &client->chat;
    struct rect area = app->map.rect;
    bool reading = app->typing || app->chat_scroll > 0;
    int first = MAX(chat->count - CHAT_LINES_SHOWN, 0);
    while (first < chat->count && chat->lines[first]->id <= app->match.lobby_chat_id) {
        first++;
    }

    if (reading || app->now_ms - client->chat_ms < CHAT_SHOWN_MS) {
        chat_pane_draw(app->canvas, rect_take_bottom(&area, area.height / 3), chat,
                       reading ? 0 : first, MAX(chat->count - app->chat_scroll, 0),
                       client->welcome.player_id, INK_PAPER);
    }
}

static void draw_field(struct app *app, struct rect rect, struct point span)
{
    struct match_screen *match = &app->match;
    struct play *play = app_play(app);
    struct stage stage = {app->canvas, &app->map, &match->scene, app->terminal.frugal};
    effects_update(&match->effects, &match->scene, play);

    if (match->scene.own != NULL) {
        map_follow(&app->map, match->scene.own->at, match->scene.terrain->size, span);
    } else if (play->prediction.player == NOBODY) {
        app->map.origin = (struct point){0};
    }
    map_draw(&app->map, app->canvas, rect, match->scene.terrain, span);
    if (!app->canvas->thin) {
        if (match->scene.terrain->land == NULL) {
            map_draw_waves(&app->map, app->canvas,
                           app->options.waves ? app->now_ms / (stage.frugal ? 3 : 1) : 0);
        }
        sprites_draw_foam(&stage, &match->effects);
    }
    if (app->options.aim_line) {
        sprites_draw_aim(&stage, &play->prediction.arena);
    }
    sprites_draw_volcano(&stage, &play->prediction.arena.rules->sea);
    if (!play->prediction.only_watches) {
        draw_chat(app);
    }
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
    map_draw(&app->minimap, app->canvas, rect, scene->terrain, scene->terrain->size);
    sprites_draw_pips(&(struct stage){app->canvas, &app->minimap, scene});
}

bool match_draw(struct app *app, struct rect area)
{
    struct canvas *canvas = app->canvas;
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

static void draw(struct app *app, struct rect area)
{
    match_draw(app, area);
}

static bool take_key(struct app *app, const struct key *key)
{
    struct match_screen *match = &app->match;
    struct prediction *prediction = &app->client->play->prediction;
    if (key->kind == KEY_KIND_UNFOCUSED) {
        helm_release_all(&match->helm, prediction, app->now_ms);
        return true;
    }

    /* Shift may have changed between a key's press and its release. */
    if (key->stroke == STROKE_UP && strncmp(key->name, "shift-", 6) == 0 &&
        options_action_for(&app->options, key->name + 6) != ACTION_NONE) {
        helm_stroke(&match->helm, prediction, options_action_for(&app->options, key->name + 6),
                    STROKE_UP, app->now_ms);
    }

    enum action action = options_action_for(&app->options, key->name);
    if (action >= ACTION_SEAT_1 && action <= ACTION_SEAT_4) {
        if (key->stroke == STROKE_TAP || key->stroke == STROKE_DOWN) {
            client_change_seat(app->client, (int)action - ACTION_SEAT_1, app->now_ms);
        }
    } else if (action == ACTION_SCOREBOARD) {
        match->shows_scores ^= key->stroke == STROKE_TAP || key->stroke == STROKE_DOWN;
    } else if (action != ACTION_NONE &&
               helm_stroke(&match->helm, prediction, action, key->stroke, app->now_ms)) {
        app->actions_learnt |= 1U << action;
    }
    return action != ACTION_NONE;
}

static void end_match(struct app *app, int64_t unused)
{
    (void)unused;
    client_request(app->client, MESSAGE_END_MATCH, NULL);
}

static void open_options(struct app *app, int64_t unused)
{
    (void)unused;
    shared_open_options(app);
}

static void delete_chat(struct app *app, int64_t unused)
{
    (void)unused;
    shared_delete_chat(app);
}

static void open_menu(struct app *app)
{
    if (app->match.shows_scores) {
        app->match.shows_scores = false;
        return;
    }

    bool closes = shared_leaving_closes_room(app);
    dialog_choice(&app->dialog, "Menu", "The match goes on while you are here.");
    dialog_add(&app->dialog, "Back to the match", NULL, 0);
    dialog_add(&app->dialog, closes ? "Leave the match, which closes the room" : "Leave the match",
               shared_leave_room, 0);
    if (shared_owns_room(app)) {
        dialog_add(&app->dialog, "End the match for everyone", end_match, 0);
    }
    dialog_add(&app->dialog, "Options and keys", open_options, 0);
    dialog_add(&app->dialog, "Delete one of your messages", delete_chat, 0);
}

static bool has_teams(const struct app *app)
{
    return app->client->play->settings.teams;
}

static bool has_crews(const struct app *app)
{
    return room_has_crews(&app->client->play->settings);
}

static bool has_friends(const struct app *app)
{
    return has_teams(app) || has_crews(app);
}

static void chat_to_team(struct app *app)
{
    shared_begin_chat(app);
    app->chat_channel = CHAT_TEAM;
}

static void chat_to_crew(struct app *app)
{
    shared_begin_chat(app);
    app->chat_channel = CHAT_CREW;
}

static void call_out(struct app *app, int64_t index)
{
    client_request(app->client, MESSAGE_CALL_OUT, &(struct call_out){(int32_t)index});
}

static void open_callouts(struct app *app)
{
    const struct ruleset *rules = app->client->rules;
    dialog_choice(&app->dialog, "Call out", "");
    for (int i = 0; i < rules->callout_count; i++) {
        dialog_add(&app->dialog, rules->callouts[i].text, call_out, i);
    }
}

static const struct shortcut shortcuts[] = {
    {"enter", "Chat", "Chat", shared_begin_chat},
    {"t", "Team", "Team chat", chat_to_team, has_teams},
    {"g", "Crew", "Crew chat", chat_to_crew, has_crews},
    {"c", "Call out", "Call out", open_callouts, has_friends},
    {"esc", "Menu", "Menu, or leave", open_menu},
    {NULL},
};

const struct view view_match = {draw,      shortcuts,      take_key,
                                tips_draw, .frame_ms = 33, .has_chat = true};

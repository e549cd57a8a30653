#include "tui-client/game/game.h"

#include "client/app/input.h"
#include "client/app/router.h"
#include "tui-client/game/frame.h"

enum {
    /* A key is answered at once, but a flood of them can't ask for more frames than this. */
    LEAST_FRAME_GAP_MS = 10,
    /* Even a still screen has notices that expire. */
    CONNECTED_FRAME_MS = 500,
    /* On a shorter round trip, a snapshot corrects nothing by as much as a cell. */
    SMOOTHED_ROUND_TRIP_MS = 60,
    BLOCKED_RETRY_MS = 30,
};

static void forget_maps(struct map_cache *maps)
{
    map_free(&maps->field);
    map_free(&maps->minimap);
}

void game_destroy(struct game *game)
{
    app_destroy(&game->app);
    forget_maps(&game->maps);
    term_destroy(&game->term);
}

size_t game_take_bytes(struct game *game, const uint8_t *bytes, size_t size, int64_t now_ms)
{
    size_t room = keyboard_room(&game->term.keyboard);
    size_t taken = MIN(size, room);
    if (taken > 0) {
        keyboard_feed(&game->term.keyboard, bytes, taken, now_ms);
    }
    return taken;
}

static bool shows_match(const struct game *game)
{
    return app_shows(&game->app, SCREEN_MATCH) || app_shows(&game->app, SCREEN_WATCH);
}

bool game_take_datagram(struct game *game, struct datagram *datagram)
{
    struct client *client = game->app.client;
    if (client != NULL && client_receive(client, datagram) &&
        client->connection.meter.round_trip_ms >= SMOOTHED_ROUND_TRIP_MS) {
        app_note_snapshot(&game->app);
    }
    game_note_datagram(game);
    return !shows_match(game);
}

/* A match has its own frame rate, and anywhere else a datagram may be news. */
void game_note_datagram(struct game *game)
{
    if (!shows_match(game)) {
        game_want_frame(game);
    }
}

void game_lose_terminal(struct game *game)
{
    game->app.farewell = FAREWELL_DETACHING;
    app_quit(&game->app);
}

/* Returns whether the picture may have changed. */
static bool take_key(struct game *game, const struct key *key)
{
    struct term *term = &game->term;
    if (key->kind == KEY_KIND_POSITION) {
        pacer_note_answer(&term->pacer, game->app.now_ms);
        if (repertoire_take_answer(&term->repertoire, key->column)) {
            term->needs_repaint = true;
        }
        return term->needs_repaint || term->unfinished;
    }

    if (key->kind == KEY_KIND_MOUSE) {
        return mouse_take(&game->mouse, &game->app, &game->maps.field, key);
    }

    if (key->kind == KEY_KIND_KEY && key->stroke != STROKE_UP && key_is(key, "ctrl-l")) {
        term->needs_repaint = true;
    } else {
        input_take_key(&game->app, key);
    }
    return true;
}

void game_advance(struct game *game, int64_t now_ms, int64_t wall_s)
{
    struct app *app = &game->app;
    struct term *term = &game->term;
    const struct screen_type *screen = app->nav.screen;
    app->now_ms = now_ms;
    app->wall_s = wall_s;
    router_follow_client(app);

    if (game->mouse.has_click && game->term.canvas.probe != NULL) {
        game->term.canvas.probe = NULL;
        mouse_finish_click(&game->mouse, app);
        game_want_frame(game);
    }

    struct key key;
    while (!app->quitting && keyboard_next(&term->keyboard, input_is_typing(app), now_ms, &key)) {
        if (take_key(game, &key)) {
            game_want_frame(game);
        }
    }

    term->wanted_mouse = mouse_follow(&game->mouse, app, &game->maps.field);
    app->match.helm.sight_delay_ms = term->pacer.round_trip_ms;
    app->remote.terminal_silence_ms = pacer_silence_ms(&term->pacer, now_ms);
    game->send_due_ms = router_advance(app);
    if (app->nav.screen != screen) {
        game_want_frame(game);
    }
    if (game->maps.rules_seen != app->rules_changes) {
        game->maps.rules_seen = app->rules_changes;
        forget_maps(&game->maps);
    }
}

int64_t game_due_ms(const struct game *game)
{
    /* Orders leave with their keys, and the rest of a match's input can wait for a frame. */
    bool sends_with_frames = game->frame_gap_ms > 0 && shows_match(game);
    int64_t due_ms = MIN(game->frame_due_ms, keyboard_due_ms(&game->term.keyboard));
    return sends_with_frames ? due_ms : MIN(due_ms, game->send_due_ms);
}

void game_want_frame(struct game *game)
{
    game->frame_due_ms = MIN(game->frame_due_ms, game->drawn_ms + LEAST_FRAME_GAP_MS);
}

bool game_frame_is_due(const struct game *game)
{
    return game->app.now_ms >= game->frame_due_ms;
}

void game_defer_frame(struct game *game)
{
    game->frame_due_ms = game->app.now_ms + BLOCKED_RETRY_MS;
}

void game_draw(struct game *game)
{
    game->term.canvas.probe = game->mouse.has_click ? &game->mouse.click : NULL;
    router_prepare_frame(&game->app);
    frame_draw(&(struct painter){&game->app, &game->term.canvas, &game->maps, game->term.frugal});
}

static int64_t next_frame_ms(const struct game *game)
{
    int64_t now_ms = game->app.now_ms;
    const struct screen_type *screen = game->app.nav.screen;
    int gap_ms = screen->is_still != NULL && screen->is_still(&game->app) ? 0 : screen->frame_ms;
    if (game->mouse.has_click) {
        return now_ms + LEAST_FRAME_GAP_MS;
    }
    if (game->term.unfinished) {
        return now_ms + BLOCKED_RETRY_MS;
    }
    if (gap_ms == 0) {
        return game->app.client != NULL ? now_ms + CONNECTED_FRAME_MS : NEVER_MS;
    }
    if (gap_ms > game->frame_gap_ms) {
        return now_ms + gap_ms;
    }

    /* A frame that a key has brought stands in for a regular one that would follow closely. */
    gap_ms = game->frame_gap_ms;
    int64_t soonest_ms = now_ms + gap_ms / 2;
    return soonest_ms + gap_ms - (soonest_ms - game->frame_phase_ms) % gap_ms;
}

void game_note_frame_shown(struct game *game)
{
    game->drawn_ms = game->app.now_ms;
    game->frame_due_ms = next_frame_ms(game);
}

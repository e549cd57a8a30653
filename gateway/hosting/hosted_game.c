#include "gateway/hosting/hosted_game.h"

#include <stdio.h>

#include "base/memory.h"
#include "client/app/input.h"
#include "client/app/sink_host.h"
#include "tui-client/game/game.h"

enum {
    MAX_TYPED = 65536,

    /* A hull crosses a cell in twice the longer gap at best, and keys are answered at once. */
    FRAME_GAP_MS = FRAME_PHASES * BEAT_MS,
    SMOOTH_FRAME_GAP_MS = 3 * BEAT_MS,
    MOST_SMOOTH_GAMES = 8,
    GAMES_PER_PHASE = 64, /* which keep a key waiting for about 4 ms */
};

enum hosted_stage {
    HOSTED_AWAITING_TYPE,
    HOSTED_PLAYING,
    HOSTED_PARTING, /* for the terminal's last answers */
    HOSTED_FINISHED,
};

struct hosted_game {
    struct hosting *hosting;
    struct outlet *outlet;
    enum hosted_stage stage;
    struct task task;
    struct uplink_user user;
    struct buffer typed; /* that the game had no room for */
    struct stream stream;
    bool is_thin; /* as counted in the figures */
    struct game game;

    struct game_request request;
    struct sink_host host;
    struct lookup type_lookup;
    const struct terminal_type *type;
    int64_t parting_deadline_ms;
    bool has_ended_well;
    struct error failure;
};

/* Whatever the stream has added to the shared buffer must leave before another game runs. */
static void send_output(struct hosted_game *hosted)
{
    struct buffer *frame = &hosted->hosting->frame;
    if (frame->size > 0) {
        hosted->hosting->figures.bytes_sent += (int64_t)frame->size;
        hosted->outlet->write(hosted->outlet, frame->bytes, frame->size);
        frame->size = 0;
    }
}

PRINTF_LIKE(2, 3) static void print_line(struct hosted_game *hosted, const char *format, ...)
{
    struct error line;
    va_list values;
    va_start(values, format);
    text_vformat(line.text, sizeof line.text, format, values);
    va_end(values);

    buffer_append(&hosted->hosting->frame, line.text, strlen(line.text));
    buffer_append(&hosted->hosting->frame, "\r\n", 2);
}

static void finish(struct hosted_game *hosted)
{
    const struct app_login *login = &hosted->game.app.login;
    if (login->guest_code[0] != '\0') {
        print_line(hosted, "To claim the name %s with an SSH key later, keep this code: %s",
                   login->name, login->guest_code);
    }
    if (!hosted->has_ended_well) {
        print_line(hosted, "hulldown: %s", hosted->failure.text);
    }

    send_output(hosted);
    hosted->stage = HOSTED_FINISHED;
    hosted->outlet->finish(hosted->outlet, hosted->has_ended_well ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void begin(struct hosted_game *hosted, int64_t now_ms)
{
    struct app *app = &hosted->game.app;
    if (hosted->type == NULL) {
        error_set(&hosted->failure, "this host can't read a description of your terminal");
        finish(hosted);
        return;
    }

    stream_open(&hosted->stream, &hosted->game.term, hosted->type, &hosted->request.terminal,
                &hosted->hosting->frame, now_ms);
    hosted->game.term.never_thins = app->host->in_browser;
    hosted->stage = HOSTED_PLAYING;
    app->now_ms = now_ms;
    app_connect(app, "the shard", hosted->request.intent);
}

static void feed_keyboard(struct hosted_game *hosted, int64_t now_ms)
{
    struct buffer *typed = &hosted->typed;
    buffer_consume(typed, game_take_bytes(&hosted->game, typed->bytes, typed->size, now_ms));
    if (typed->size > 0) {
        schedule_wake(&hosted->task);
    }
}

static void count_thinness(struct hosted_game *hosted, bool is_thin)
{
    if (is_thin != hosted->is_thin) {
        hosted->is_thin = is_thin;
        hosted->hosting->figures.thin_games += is_thin ? 1 : -1;
    }
}

static void draw(struct hosted_game *hosted, int64_t now_ms)
{
    struct game *game = &hosted->game;
    struct hosting_figures *figures = &hosted->hosting->figures;
    if (!pacer_may_draw(&game->term.pacer, now_ms) || !hosted->outlet->is_drained(hosted->outlet)) {
        figures->frames_skipped++;
        game_defer_frame(game);
        return;
    }

    stream_prepare(&hosted->stream, (enum palette)game->app.options.palette,
                   (enum glyphs)game->app.options.glyphs);
    game_draw(game);
    stream_show(&hosted->stream, now_ms);

    game->frame_gap_ms = figures->games <= MOST_SMOOTH_GAMES ? SMOOTH_FRAME_GAP_MS : FRAME_GAP_MS;
    game_note_frame_shown(game);
    count_thinness(hosted, game->term.canvas.thin);
    if (hosted->hosting->frame.size > 0) {
        figures->frames++;
    }
}

static void play(struct hosted_game *hosted, int64_t now_ms)
{
    struct game *game = &hosted->game;
    struct app *app = &game->app;
    feed_keyboard(hosted, now_ms);
    game_advance(game, now_ms, clock_wall_s());

    if (app->quitting) {
        hosted->has_ended_well = app_ended_well(app, &hosted->failure);
        app_disconnect(app);
        stream_end_modes(&hosted->stream);
        hosted->parting_deadline_ms = term_parting_deadline_ms(&game->term, now_ms);
        hosted->stage = HOSTED_PARTING;
    } else {
        stream_follow_modes(&hosted->stream, input_is_typing(app));
        if (game_frame_is_due(game)) {
            draw(hosted, now_ms);
        }
        schedule_at(&hosted->task, game_due_ms(game));
    }

    uplink_follow(&hosted->user, app->client);
    send_output(hosted);
}

static void part(struct hosted_game *hosted, int64_t now_ms)
{
    feed_keyboard(hosted, now_ms);
    if (term_collect_answers(&hosted->game.term, now_ms) && now_ms < hosted->parting_deadline_ms) {
        schedule_at(&hosted->task, hosted->parting_deadline_ms);
        return;
    }

    stream_close(&hosted->stream);
    finish(hosted);
}

static void run(struct task *task, int64_t now_ms)
{
    struct hosted_game *hosted = CONTAINER_OF(task, struct hosted_game, task);
    if (hosted->stage == HOSTED_AWAITING_TYPE && hosted->type_lookup.process == NULL) {
        begin(hosted, now_ms);
    }
    if (hosted->stage == HOSTED_PLAYING) {
        play(hosted, now_ms);
    }
    if (hosted->stage == HOSTED_PARTING) {
        part(hosted, now_ms);
    }
}

static bool take_datagram(struct uplink_user *user, struct datagram *datagram)
{
    struct hosted_game *hosted = CONTAINER_OF(user, struct hosted_game, user);
    if (user->client->stage < CLIENT_ONLINE) {
        schedule_hurry(&hosted->hosting->schedule, datagram->arrived_ms);
    }
    return game_take_datagram(&hosted->game, datagram);
}

static void take_type(struct lookup *lookup, const void *answer)
{
    struct hosted_game *hosted = CONTAINER_OF(lookup, struct hosted_game, type_lookup);
    hosted->type = terminal_types_keep(&hosted->hosting->terminal_types, answer);
    schedule_wake(&hosted->task);
}

/* Games that draw one after another find the code in the cache, so a phase fills before the next.
 */
static int choose_phase(const struct hosting *hosting)
{
    const int *counts = hosting->games_by_phase;
    int best = 0;
    for (int i = 1; i < FRAME_PHASES && counts[best] >= GAMES_PER_PHASE; i++) {
        best = counts[i] < counts[best] ? i : best;
    }
    return best;
}

static bool download_export(struct app *app, const struct data_export *export, struct path *path,
                            struct error *error)
{
    static const char file_name[] = "hulldown-data.json";
    struct outlet *outlet = CONTAINER_OF(app, struct hosted_game, game.app)->outlet;
    TEXT_FORMAT(path->text, "%s, among your browser's downloads", file_name);
    return outlet->download(outlet, file_name, export->sections) ||
           FAIL(error, "Your connection is still busy. Try again in a moment.");
}

static void set_up_game(struct hosted_game *hosted)
{
    struct hosting *hosting = hosted->hosting;
    struct game *game = &hosted->game;
    sink_host_init(&hosted->host, &hosted->request.login, &hosted->user.sink);
    hosted->host.host.in_browser = hosted->outlet->download != NULL;
    hosted->host.host.save_export = hosted->host.host.in_browser ? download_export : NULL;
    app_init(&game->app, &hosted->host.host);
    TEXT_COPY(game->app.login.name, hosted->request.login.name);
    game->app.login.playlist = hosted->request.playlist;
    game->app.login.first_room = hosted->request.room;
    game->app.login.replay = hosted->request.replay;

    canvas_borrow(&game->term.canvas, &hosting->canvas);
    game->maps.field.shared = &hosting->map_pictures;
    game->maps.minimap.shared = &hosting->map_pictures;

    int phase = choose_phase(hosting);
    hosting->games_by_phase[phase]++;
    game->frame_phase_ms = phase * BEAT_MS;
}

struct hosted_game *hosted_game_start(struct hosting *hosting, const struct game_request *request,
                                      struct outlet *outlet)
{
    struct hosted_game *hosted = memory_new(1, sizeof *hosted);
    hosted->hosting = hosting;
    hosted->outlet = outlet;
    hosted->request = *request;
    hosting->figures.games++;
    schedule_add(&hosting->schedule, &hosted->task, run);
    uplink_join(&hosted->user, &hosting->uplink, &hosted->task, take_datagram);
    set_up_game(hosted);
    hosted_game_resize(hosted, request->terminal.columns, request->terminal.rows);

    struct terminal_types *types = &hosting->terminal_types;
    hosted->type = terminal_types_find(types, request->terminal.type);
    if (hosted->type == NULL) {
        lookup_begin(&hosted->type_lookup, &types->reader, request->terminal.type, take_type);
    }
    return hosted;
}

void hosted_game_free(struct hosted_game *hosted)
{
    if (hosted == NULL) {
        return;
    }

    game_lose_terminal(&hosted->game);
    game_destroy(&hosted->game);
    uplink_follow(&hosted->user, NULL);
    schedule_remove(&hosted->task);
    lookup_cancel(&hosted->type_lookup);
    terminal_types_release(hosted->type);
    buffer_release(&hosted->typed);
    count_thinness(hosted, false);
    hosted->hosting->games_by_phase[hosted->game.frame_phase_ms / BEAT_MS]--;
    hosted->hosting->figures.games--;
    free(hosted);
}

void hosted_game_type(struct hosted_game *hosted, const uint8_t *bytes, size_t size)
{
    buffer_append(&hosted->typed, bytes, MIN(size, MAX_TYPED - hosted->typed.size));
    schedule_wake(&hosted->task);
}

void hosted_game_resize(struct hosted_game *hosted, int columns, int rows)
{
    struct terminal_profile *terminal = &hosted->request.terminal;
    terminal->columns = CLAMP(columns, 0, HOSTED_MAX_COLUMNS);
    terminal->rows = CLAMP(rows, 0, HOSTED_MAX_ROWS);
    if (hosted->stage == HOSTED_PLAYING) {
        stream_resize(&hosted->stream, terminal->columns, terminal->rows);
        game_want_frame(&hosted->game);
        schedule_wake(&hosted->task);
    }
}

const struct app_login *hosted_game_login(const struct hosted_game *hosted)
{
    return &hosted->game.app.login;
}

const char *hosted_game_failure(const struct hosted_game *hosted)
{
    return hosted->failure.text;
}

void hosted_game_interrupt(struct hosted_game *hosted)
{
    game_lose_terminal(&hosted->game);
    schedule_wake(&hosted->task);
}

/* A hostile shard's messages and snapshots, through the client and onto the terminal client's
 * screens. The first byte says what kind of honest match, if any, they come into. */
#include "base/memory.h"
#include "client/app/input.h"
#include "client/app/router.h"
#include "client/app/sink_host.h"
#include "client/session/messages.h"
#include "room/settings/game_options.h"
#include "room/sim/round.h"
#include "room/sync/view.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/battle.h"
#include "tui-client/game/frame.h"
#include "tui-client/game/game.h"

enum {
    MAX_STEPS = 16,
    VEHICLES = 3
};

enum verb {
    MESSAGE,
    SNAPSHOT,
    WAIT,
    KEY,
    VERB_COUNT
};

enum start {
    IN_MATCH = 1,
    ON_LAND = 2,
    INTERPOLATES = 4,
    IN_ROOM = 8,
    IN_ASCII = 16,
    FETCHES = 32
};

static void begin_match(struct client *client, unsigned start, struct room_settings settings)
{
    struct message message = {
        MESSAGE_MATCH_BEGIN,
        .match_begin = {.vehicle_count = VEHICLES,
                        .settings = settings,
                        .sim_version = SIM_VERSION + ((start & INTERPOLATES) != 0)}};
    client_take_message(client, &message, 0);

    const char *preset = start & ON_LAND ? "granite-3-heavy" : "submarine";
    struct battle *battle =
        battle_of_crews(game_options_from(&settings, VEHICLES), 1,
                        (const char *[]){preset, preset, preset}, (int[]){2, 1, 1});
    if ((start & ON_LAND) == 0) {
        battle_fire(battle, 0, FORE, HOMING_TORPEDO);
        battle_fire(battle, 0, AFT, HOMING_MINE);
    }

    uint8_t bytes[MAX_PAYLOAD];
    struct snapshot_stream stream;
    snapshot_stream_init(&stream);
    size_t size = snapshot_write(&stream, 1, battle->world, &(struct receipt){.has_clock = true},
                                 NULL, bytes);
    snapshot_stream_destroy(&stream);
    assert_true(
        prediction_take_snapshot(&client->play->prediction, &(struct payload){bytes, size, 1}, 0));
}

static struct client *prepare(struct library *library, unsigned start)
{
    struct client *client =
        client_new(&(struct client_config){.library = library, .fetching = FETCH_TO_MEMORY}, 0);
    static struct message message;
    message = (struct message){MESSAGE_WELCOME, .welcome.assets_count = library->files.count};
    for (int i = 0; i < library->files.count; i++) {
        memcpy(message.welcome.assets[i].bytes, library->files.assets[i].hash, ASSET_HASH_SIZE);
    }

    client->stage = CLIENT_LOGGING_IN;
    client_set_fetch(client, (start & FETCHES) != 0 ? ASSET_FETCH_RUNNING : ASSET_FETCH_IDLE);
    message.welcome.assets[0].bytes[0] ^= client->fetch.state == ASSET_FETCH_RUNNING;
    client_take_message(client, &message, 0);

    struct room_settings settings = {
        .size = VEHICLES, .time_per_round = 60, .theatre = (start & ON_LAND) != 0};
    if (start & IN_ROOM) {
        message = (struct message){
            MESSAGE_ROOM, .room_view = {.id = 1, .settings = settings, .members_count = 1}};
        client_take_message(client, &message, 0);
    }
    if ((start & IN_MATCH) && client->fetch.state != ASSET_FETCH_RUNNING) {
        begin_match(client, start, settings);
    }
    return client;
}

/* None of these can make it dial again. */
static void press(struct app *app, unsigned choice)
{
    static const char *const names[] = {"up", "down", "left", "right", "tab", "space", "1",    "5",
                                        "6",  "?",    "l",    "f",     "b",   "r",     "enter"};
    struct key key = {.stroke = STROKE_TAP};
    snprintf(key.name, sizeof key.name, "%s", names[choice % COUNT_OF(names)]);
    if (!app_shows(app, SCREEN_CONNECT)) {
        input_take_key(app, &key);
    }
}

static void take_step(struct app *app, const struct fuzz_step *step, int64_t counter)
{
    static struct message message;
    struct client *client = app->client;
    enum verb verb = step->verb % VERB_COUNT;

    /* A finished download would replace the files that all runs share. */
    bool ends_download =
        client->fetch.state == ASSET_FETCH_RUNNING && step->bytes[0] == MESSAGE_WELCOME;
    if (verb == MESSAGE && !ends_download && message_decode(&message, step->bytes, step->size)) {
        client_take_message(client, &message, app->now_ms);
    } else if (verb == SNAPSHOT && client->location == AT_MATCH &&
               prediction_take_snapshot(&client->play->prediction,
                                        &(struct payload){step->bytes, step->size, counter},
                                        app->now_ms)) {
        app_note_snapshot(app);
    } else if (verb == KEY) {
        press(app, step->verb / VERB_COUNT);
    }
    app->now_ms += verb == WAIT ? 4 * step->bytes[0] : 1;
}

static void draw(struct game *game)
{
    router_follow_client(&game->app);
    game_draw(game);

    const struct canvas *canvas = &game->term.canvas;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        uint32_t glyph = canvas_spell(canvas, canvas->cells[i]).parts[0];
        assert_true(glyph == 0 ||
                    (glyph >= ' ' && (glyph < 0x7F || (canvas->unicode && glyph >= 0xA0))));
    }
}

void fuzz_one(struct bit_reader *input)
{
    static struct sink_host host;
    static struct library library;
    struct error error;
    assert_true(library.files.count > 0 || library_open(&library, ASSETS_DIR, &error));

    unsigned start = (unsigned)bits_read(input, 8);
    struct game *game = test_alloc(sizeof *game);
    struct app *app = &game->app;
    struct canvas *canvas = &game->term.canvas;
    sink_host_init(&host, &(struct client_config){0}, NULL);
    app_init(app, &host.host);
    app->client = prepare(&library, start);
    canvas->unicode = canvas->rich = (start & IN_ASCII) == 0;
    canvas_resize(canvas, MIN_COLUMNS, MIN_ROWS);
    router_follow_client(app);

    struct fuzz_step step;
    for (int i = 0;
         i < MAX_STEPS && app->client->stage != CLIENT_CLOSED && fuzz_next_step(input, &step);
         i++) {
        take_step(app, &step, i + 2);
        draw(game);
    }

    client_free(app->client);
    app->client = NULL;
    game_destroy(game);
}

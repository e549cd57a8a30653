/* A hostile shard's messages and snapshots, through the client and onto the terminal client's
 * screens. The first byte says what kind of honest match, if any, they come into. */
#include "client/app/input.h"
#include "client/app/router.h"
#include "client/app/sink_host.h"
#include "client/session/messages.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/staged_client.h"
#include "tui-client/game/frame.h"
#include "tui-client/game/game.h"

enum {
    MAX_STEPS = 16
};

enum verb {
    MESSAGE,
    SNAPSHOT,
    WAIT,
    KEY,
    VERB_COUNT
};

/* None of these can make it dial again. */
static void press(struct app *app, unsigned choice)
{
    static const char *const names[] = {"up",    "down", "left", "right", "tab", "space", "1",
                                        "5",     "6",    "?",    "l",     "f",   "b",     "r",
                                        "enter", "m",    "u",    "v",     "/",   "esc"};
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
    app->client = staged_client_new(&library, start);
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

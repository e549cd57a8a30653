#include "tests/support/staged_game.h"

#include <locale.h>
#include <utf8proc.h>

#include "client/session/messages.h"
#include "room/settings/game_options.h"
#include "tests/support/battle.h"

enum {
    VEHICLES = 2,
    TURN_MS = 50,
    KEY_MS = 100, /* long enough to tell a lone Esc */
    WALL_S = 1800000000,
};

static const struct room_settings settings = {.size = VEHICLES, .time_per_round = 60};

static void drop(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size)
{
}

static void note_request(struct staged_game *staged, const struct message *message)
{
    staged->requests[message->type]++;
    if (message->type == MESSAGE_SAY) {
        staged->last_said = message->say;
    } else if (message->type == MESSAGE_ASK_PEOPLE) {
        staged->last_people_question = message->ask_people;
    } else if (message->type == MESSAGE_ASK_REPLAY) {
        staged->last_replay_question = message->ask_replay;
    } else if (message->type == MESSAGE_JOIN_WAR) {
        staged->last_join_war = message->join_war;
    }
}

/* Stands in for a shard that hears everything at once. */
static int64_t take_requests(struct app *app)
{
    struct staged_game *staged = CONTAINER_OF(app, struct staged_game, game.app);
    struct connection *connection = &app->client->connection;
    connection->heard_ms = app->now_ms;
    connection->answered_ms = app->now_ms;
    int64_t due_ms = client_advance(app->client, app->now_ms, &staged->sink);

    struct channel heard = {.incoming = connection->channel.outgoing};
    connection->channel.outgoing = (struct buffer){0};
    connection->channel.sent = 0;

    const uint8_t *bytes;
    size_t size;
    for (; channel_peek(&heard, &bytes, &size); channel_drop(&heard)) {
        static struct message message;
        assert_true(message_decode(&message, bytes, size));
        note_request(staged, &message);
    }
    channel_destroy(&heard);
    return due_ms;
}

static void turn(struct staged_game *staged)
{
    if (staged->client->play != NULL) {
        staged->client->play->prediction.snapshot_ms = staged->now_ms;
    }
    game_advance(&staged->game, staged->now_ms, WALL_S + staged->now_ms / MS_PER_S);
    game_draw(&staged->game);
    game_note_frame_shown(&staged->game);
}

static void destroy(void *thing)
{
    struct staged_game *staged = thing;
    game_destroy(&staged->game);
    library_close(&staged->library);
}

static void welcome(struct staged_game *staged, enum protocol_revision revision)
{
    const struct asset_set *files = &staged->library.files;
    struct message *message = test_alloc(sizeof *message);
    *message = (struct message){
        MESSAGE_WELCOME,
        .welcome = {.shard = {.name = "Staged", .idle_seconds = STAGED_IDLE_SECONDS},
                    .player_id = STAGED_OWN_ID,
                    .record.name = "alice",
                    .claimed = true,
                    .assets_count = files->count,
                    .revision = revision}};
    for (int i = 0; i < files->count; i++) {
        memcpy(message->welcome.assets[i].bytes, files->assets[i].hash, ASSET_HASH_SIZE);
    }

    connection_init(&staged->client->connection, ROLE_CLIENT, &(struct handshake_result){0},
                    staged->now_ms);
    staged->client->connection.highest_counter = 0;
    staged->client->stage = CLIENT_LOGGING_IN;
    staged_game_take(staged, message);
}

struct staged_game *staged_game_new(enum protocol_revision revision)
{
    struct error error;
    struct staged_game *staged = test_alloc(sizeof *staged);
    struct app *app = &staged->game.app;
    setlocale(LC_CTYPE, "C.UTF-8");
    assert_true(library_open(&staged->library, ASSETS_DIR, &error));
    staged->sink.send = drop;
    sink_host_init(&staged->host, &(struct client_config){.library = &staged->library},
                   &staged->sink);
    staged->host.host.send = take_requests;

    app_init(app, &staged->host.host);
    canvas_resize(&staged->game.term.canvas, 80, 24);
    staged->game.term.canvas.unicode = true;
    staged->game.term.canvas.unicode_text = true;
    test_defer(destroy, staged);

    staged->now_ms = MS_PER_S;
    app->now_ms = staged->now_ms;
    TEXT_COPY(app->login.name, "alice");
    app_connect(app, "the shard", INTENT_NONE);
    staged->client = app->client;
    welcome(staged, revision);
    return staged;
}

void staged_game_take(struct staged_game *staged, const struct message *message)
{
    client_take_message(staged->client, message, staged->now_ms);
    turn(staged);
}

void staged_game_wait(struct staged_game *staged, int ms)
{
    for (int64_t until_ms = staged->now_ms + ms; staged->now_ms < until_ms;) {
        staged->now_ms = MIN(staged->now_ms + TURN_MS, until_ms);
        turn(staged);
    }
}

/* A byte at a time, since several at once would be taken for a paste. */
void staged_game_type(struct staged_game *staged, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        game_take_bytes(&staged->game, (const uint8_t *)keys, 1, staged->now_ms);
        turn(staged);
    }
    staged_game_wait(staged, KEY_MS);
}

void staged_game_click(struct staged_game *staged, const char *text)
{
    const char *screen = staged_game_screen(staged);
    assert_contains(screen, text);

    int row = 1;
    int column = 1;
    for (const char *at = screen, *end = strstr(screen, text); at < end;
         at += *at == '\n' ? 1 : text_character_size(at)) {
        row += *at == '\n' ? 1 : 0;
        column = *at == '\n' ? 1 : column + 1;
    }
    staged_game_type(staged, test_text("\x1b[<0;%d;%dM\x1b[<0;%d;%dm", column, row, column, row));
}

void staged_game_hear(struct staged_game *staged, enum chat_channel channel, const char *sender,
                      const char *text)
{
    struct message message = {MESSAGE_CHAT, .chat_line = {.id = ++staged->last_line_id,
                                                          .channel = channel,
                                                          .time = staged->game.app.wall_s}};
    TEXT_COPY(message.chat_line.sender, sender);
    TEXT_COPY(message.chat_line.text, text);
    staged_game_take(staged, &message);
}

void staged_game_enter_room(struct staged_game *staged, int id)
{
    struct message message = {
        MESSAGE_ROOM,
        .room_view = {.id = id,
                      .settings = settings,
                      .members = {{.id = STAGED_OWN_ID, .name = "alice"},
                                  {.id = 8, .name = "bob", .point = 1},
                                  {.id = 9, .name = "Bosun", .bot = true, .point = -1}},
                      .members_count = 3}};
    TEXT_FORMAT(message.room_view.name, "Room %d", id);
    staged_game_take(staged, &message);
}

void staged_game_begin_match(struct staged_game *staged, bool only_watches)
{
    staged_game_take(
        staged, &(struct message){MESSAGE_MATCH_BEGIN, .match_begin = {.vehicle_count = VEHICLES,
                                                                       .settings = settings,
                                                                       .sim_version = SIM_VERSION,
                                                                       .watching = only_watches}});

    struct battle *battle =
        battle_of_crews(game_options_from(&settings, VEHICLES), 1,
                        (const char *[]){"submarine", "submarine"}, (int[]){1, 1});
    uint8_t bytes[MAX_PAYLOAD];
    struct snapshot_stream stream;
    snapshot_stream_init(&stream);
    size_t size = snapshot_write(&stream, 1, battle->world, &(struct receipt){.has_clock = true},
                                 NULL, bytes);
    snapshot_stream_destroy(&stream);
    assert_true(prediction_take_snapshot(&staged->client->play->prediction,
                                         &(struct payload){bytes, size, 1}, staged->now_ms));
    turn(staged);
}

const char *staged_game_screen(struct staged_game *staged)
{
    const struct canvas *canvas = &staged->game.term.canvas;
    char *text = test_alloc((size_t)(canvas->width + 1) * (size_t)canvas->height * 4 + 1);
    char *end = text;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            struct cell cell = *canvas_cell(canvas, x, y);
            if (cell.glyph != 0) {
                end += utf8proc_encode_char((int32_t)cell.glyph, (uint8_t *)end);
            }
        }
        *end++ = '\n';
    }
    return text;
}

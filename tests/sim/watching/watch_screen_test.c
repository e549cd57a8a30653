/* A spectator's screen: its keys, and its frames in a terminal. */
#include "client/app/input.h"
#include "client/app/router.h"
#include "client/session/messages.h"
#include "tests/support/peer.h"
#include "tui-client/game/frame.h"

enum {
    COLUMNS = 80,
    ROWS = 24
};

struct spectator {
    struct rig *rig;
    struct peer *players[2];
    struct app_host host;
    struct app app;
    struct canvas canvas;
    struct map_cache maps;
};

static void close_spectator(void *thing)
{
    struct spectator *spectator = thing;
    playback_free(spectator->app.playback);
    canvas_free(&spectator->canvas);
    map_free(&spectator->maps.field);
    map_free(&spectator->maps.minimap);
}

static struct spectator *new_spectator(void)
{
    struct spectator *spectator = test_alloc(sizeof *spectator);
    app_init(&spectator->app, &spectator->host);
    canvas_resize(&spectator->canvas, COLUMNS, ROWS);
    test_defer(close_spectator, spectator);
    return spectator;
}

static struct spectator *watch_match(void)
{
    struct spectator *spectator = new_spectator();
    struct rig *rig = spectator->rig = rig_new("freeze_time=0");
    struct peer *fan = rig_player(rig, "fan");
    rig_gather(rig, spectator->players, 2);
    rig_start(rig, spectator->players, 2);
    assert_int_equal(peer_ask(fan, MESSAGE_WATCH, &(struct watch){"room"}), REFUSAL_NONE);
    RUN_UNTIL(rig, fan->client->play->prediction.snapshots > 5)

    spectator->app.client = fan->client;
    spectator->app.login.logins_seen = fan->client->logins;
    spectator->app.now_ms = rig->now_ms;
    router_follow_client(&spectator->app);
    return spectator;
}

static const char *screen_of(struct spectator *spectator)
{
    router_follow_client(&spectator->app);
    router_prepare_frame(&spectator->app);
    frame_draw(&(struct painter){&spectator->app, &spectator->canvas, &spectator->maps});

    char *text = test_alloc(COLUMNS * ROWS + 1);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        text[i] = (char)spectator->canvas.cells[i].glyph;
    }
    return text;
}

static void paste(struct spectator *spectator, const char *text)
{
    for (; *text != '\0'; text++) {
        input_take_key(&spectator->app,
                       &(struct key){KEY_KIND_PASTED, .character = (uint8_t)*text});
    }
}

static void hear(struct spectator *spectator, int64_t id, const char *text)
{
    struct message message = {.type = MESSAGE_CHAT,
                              .chat_line = {.id = id, .channel = CHAT_SPECTATORS, .sender = "eve"}};
    TEXT_COPY(message.chat_line.text, text);
    client_take_message(spectator->app.client, &message, spectator->app.now_ms);
}

TEST(a_spectator_writes_and_reads_chat_as_a_player_does)
{
    struct spectator *spectator = watch_match();
    struct app *app = &spectator->app;
    assert_contains(screen_of(spectator), "Enter Chat");

    /* While a line is being typed, its letters are no commands. */
    input_strike(app, "enter", STROKE_TAP);
    input_take_key(app, &(struct key){.name = "f", .character = 'f'});
    paste(spectator, "ire!");
    assert_contains(screen_of(spectator), "Say: fire!");
    assert_int_equal(app->client->play->prediction.player, NOBODY);

    const struct channel *channel = &app->client->connection.channel;
    size_t unsent = channel->outgoing.size;
    input_strike(app, "enter", STROKE_TAP);
    assert_false(app->chat.is_typing);
    assert_non_null(
        memmem(channel->outgoing.bytes + unsent, channel->outgoing.size - unsent, "fire!", 5));

    for (int id = 1; id <= 5; id++) {
        hear(spectator, id, test_text("line%d", id));
    }
    assert_contains(screen_of(spectator), "[watching] eve:");
    assert_contains(screen_of(spectator), "line5");
    assert_lacks(screen_of(spectator), "line1");
    input_strike(app, "page-up", STROKE_TAP);
    assert_contains(screen_of(spectator), "line1");
    assert_lacks(screen_of(spectator), "line5");
}

static void assert_has_no_chat(struct spectator *spectator)
{
    assert_contains(screen_of(spectator), "The whole map");
    assert_lacks(screen_of(spectator), "Chat");
    input_strike(&spectator->app, "enter", STROKE_TAP);
    paste(spectator, "hello");
    assert_false(spectator->app.chat.is_typing);

    input_strike(&spectator->app, "?", STROKE_TAP);
    assert_contains(screen_of(spectator), "Stop watching");
    assert_lacks(screen_of(spectator), "Older chat");
}

TEST(the_first_releases_shard_offers_a_spectator_no_chat)
{
    struct spectator *spectator = watch_match();
    spectator->app.client->welcome.revision = REVISION_FIRST_RELEASE;
    assert_has_no_chat(spectator);
}

TEST(a_replay_has_no_chat)
{
    struct error error;
    struct spectator *spectator = new_spectator();
    app_show_replay(&spectator->app,
                    replay_load(SOURCE_DIR "/tests/fixtures/0.1.0.replay", &error));
    assert_has_no_chat(spectator);
}

TEST(tubes_that_a_spectator_may_not_see_into_are_not_called_empty)
{
    struct spectator *spectator = watch_match();
    screen_of(spectator);
    input_strike(&spectator->app, "f", STROKE_TAP);
    assert_contains(screen_of(spectator), "hidden");
    assert_lacks(screen_of(spectator), "empty");
}

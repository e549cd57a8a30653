/* The terminal game as a library: several in one process, with no terminal and no files. */
#include "client/app/sink_host.h"
#include "proto/transport/udp.h"
#include "tests/support/process.h"
#include "tui-client/game/game.h"

enum {
    COLUMNS = 80,
    ROWS = 24
};

struct embedded {
    struct game game;
    struct sink_host host;
    struct udp_socket socket;
    struct udp_sender sender;
    struct udp_receiver receiver;
};

static struct embedded *embed(const struct shardd *shardd, struct library *library,
                              const char *name)
{
    struct error error;
    struct embedded *player = test_alloc(sizeof *player);
    struct client_config config = {
        .key = key_generate(), .library = library, .fetching = FETCH_TO_MEMORY};
    assert_true(address_resolve(&config.addresses, shardd->address, 0, &error));
    assert_true(udp_open_client(&player->socket, &error));
    udp_sender_init(&player->sender, &player->socket);
    sink_host_init(&player->host, &config, &player->sender.sink);

    struct app *app = &player->game.app;
    app_init(app, &player->host.host);
    canvas_resize(&player->game.term.canvas, COLUMNS, ROWS);
    app->now_ms = clock_now_ms();
    TEXT_COPY(app->login.name, name);
    app_connect(app, "the shard", INTENT_NONE);
    return player;
}

static void turn(struct embedded *player)
{
    struct game *game = &player->game;
    int count = udp_receive(&player->socket, &player->receiver, clock_now_ms());
    for (int i = 0; i < count; i++) {
        game_take_datagram(game, &player->receiver.datagrams[i]);
    }

    game_advance(game, clock_now_ms(), clock_wall_s());
    udp_flush(&player->sender);
    if (game_frame_is_due(game)) {
        game_draw(game);
        game_note_frame_shown(game);
    }
}

/* Gives both a turn, and reads the first one's canvas. */
static bool sees(struct embedded *player, struct embedded *other, const char *words)
{
    turn(player);
    turn(other);

    char text[COLUMNS * ROWS + 1] = "";
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        text[i] = (char)player->game.term.canvas.cells[i].glyph;
    }
    return strstr(text, words) != NULL;
}

static void press(struct embedded *player, uint8_t key)
{
    assert_int_equal(game_take_bytes(&player->game, &key, 1, clock_now_ms()), 1);
}

static void finish(struct embedded *player)
{
    game_destroy(&player->game);
    udp_flush(&player->sender);
    udp_close(&player->socket);
}

TEST(two_games_share_a_process_and_its_assets_but_no_screen)
{
    struct error error;
    struct library library;
    assert_true(library_open(&library, ASSETS_DIR, &error));
    struct shardd *shardd = shardd_start(ARGS("--set", "quick_wait=0"));
    struct embedded *alice = embed(shardd, &library, "alice");
    struct embedded *bob = embed(shardd, &library, "bob");
    WAIT_UNTIL(sees(alice, bob, "Online: 2"))
    WAIT_UNTIL(sees(bob, alice, "Online: 2"))

    press(bob, 'l');
    WAIT_UNTIL(sees(bob, alice, "# Player"))
    press(alice, 'q');
    WAIT_UNTIL(sees(alice, bob, "Heading"))
    assert_true(sees(bob, alice, "Leaderboard"));

    finish(alice);
    finish(bob);
    library_close(&library);
}

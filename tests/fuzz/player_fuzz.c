/* An SSH player's bytes and changes of size, through their game and back out as a terminal's bytes.
 * The first byte says where the player is. */
#include <locale.h>

#include "client/app/sink_host.h"
#include "gateway/hosting/hosting.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/staged_client.h"
#include "tui-client/game/game.h"
#include "tui-client/stream/stream.h"

enum {
    MAX_STEPS = 16,
    RESIZE_ONE_IN = 8
};

static void drop(struct sink *sink, const struct route *route, const uint8_t *bytes, size_t size)
{
}

/* Nothing that was typed may come back as a command string, such as one that sets the clipboard. */
static void show(struct game *game, struct stream *stream, struct buffer *out)
{
    stream_prepare(stream, (enum palette)game->app.options.palette,
                   (enum glyphs)game->app.options.glyphs);
    game_draw(game);
    stream_show(stream, game->app.now_ms);

    for (size_t i = 0; i + 1 < out->size; i++) {
        assert_true(out->bytes[i] != '\x1b' || strchr("[(", out->bytes[i + 1]) != NULL);
        assert_true(out->bytes[i] != 0xC2 || out->bytes[i + 1] >= 0xA0);
    }
    out->size = 0;
}

void fuzz_one(struct bit_reader *input)
{
    static struct library library;
    static struct terminal_type type;
    struct error error;
    if (library.files.count == 0) {
        setlocale(LC_CTYPE, "C.UTF-8");
        assert_true(library_open(&library, ASSETS_DIR, &error) &&
                    terminal_type_load(&type, "xterm-256color"));
    }

    unsigned start = (unsigned)bits_read(input, 8) & ~(unsigned)FETCHES;
    struct game *game = test_alloc(sizeof *game);
    struct sink sink = {drop};
    struct sink_host host;
    sink_host_init(&host, &(struct client_config){.library = &library}, &sink);
    app_init(&game->app, &host.host);
    game->app.login.first_room = "";
    game->app.client = staged_client_new(&library, start);

    struct stream stream;
    struct buffer out = {0};
    struct terminal_profile profile = {.encoding =
                                           start & IN_ASCII ? ENCODING_OTHER : ENCODING_UNKNOWN};
    stream_open(&stream, &game->term, &type, &profile, &out, 0);

    int64_t now_ms = 1;
    struct fuzz_step step;
    for (int i = 0; i < MAX_STEPS && !game->app.quitting && fuzz_next_step(input, &step); i++) {
        now_ms += step.verb / 2;
        if (step.verb % RESIZE_ONE_IN == RESIZE_ONE_IN - 1) {
            stream_resize(&stream, step.bytes[0], MIN(step.bytes[step.size / 2], HOSTED_MAX_ROWS));
        } else {
            game_take_bytes(game, step.bytes, step.size, now_ms);
        }
        game_advance(game, now_ms, 0);
        show(game, &stream, &out);
    }

    game_destroy(game);
    buffer_release(&out);
}

/* A program's bytes, cut anywhere, through the verbs to a client and back out as lines. */
#include <fcntl.h>
#include <unistd.h>

#include "base/macros.h"
#include "client/bot/bridge.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/staged_client.h"
#include "tests/support/test.h"

enum {
    LONG_RUN_VERB = 0xff, /* repeats its bytes until they could fill a line */
    MS_PER_VERB = 4
};

static void feed(struct bridge *bridge, const struct fuzz_step *step, int64_t now_ms)
{
    struct line_reader *reader = &bridge->dispatcher.reader;
    line_reader_feed(reader, step->bytes, MIN(step->size, line_reader_room(reader)));
    bridge_advance(bridge, now_ms);

    /* As if the shard had acknowledged everything. */
    buffer_release(&bridge->client->connection.channel.outgoing);
}

void fuzz_one(struct bit_reader *input)
{
    static struct library library;
    struct error error;
    struct fuzz_step step;
    assert_true(library.files.count > 0 || library_open(&library, ASSETS_DIR, &error));
    if (!fuzz_next_step(input, &step)) {
        return;
    }

    struct bridge bridge;
    struct client *client = staged_client_new(&library, step.verb & ~(unsigned)FETCHES);
    int output = open("/dev/null", O_WRONLY);
    bridge_open(&bridge, client, &(struct destination){INTENT_ROOM, "room"}, output);
    bridge.stage = BRIDGE_OPEN;

    for (int64_t now_ms = 1; fuzz_next_step(input, &step);) {
        now_ms += (int64_t)step.verb * MS_PER_VERB;
        int repeats = step.verb == LONG_RUN_VERB ? MAX_INPUT_LINE / UINT8_MAX + 1 : 1;
        for (int i = 0; i < repeats; i++) {
            feed(&bridge, &step, now_ms);
        }
        assert_false(bridge_is_over(&bridge));
    }

    bridge_close(&bridge);
    client_free(client);
    close(output);
}

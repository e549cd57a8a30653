/* A browser's bytes after the handshake: frames, its hello, and what it then sends to its game. */
#include <sys/socket.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/loopback.h"
#include "web/play/browser.h"

enum {
    MAX_STEPS = 32,
    FINAL = 0x80,
    MASKED = 0x80,
    SHORT_LENGTH_FOLLOWS = 126,
};

/* Those between are the opcodes of whole frames. */
enum verb {
    RAW_BYTES = 0,
    VERB_COUNT = 11
};

static bool has_left;

static void take_leave(struct browser *browser)
{
    has_left = true;
}

static void send_step(int fd, const struct fuzz_step *step)
{
    unsigned opcode = step->verb % VERB_COUNT;
    bool is_short = step->size < SHORT_LENGTH_FOLLOWS;
    uint8_t header[8] = {(uint8_t)(FINAL | opcode),
                         (uint8_t)(MASKED | MIN(step->size, SHORT_LENGTH_FOLLOWS)), 0,
                         is_short ? 0 : (uint8_t)step->size}; /* and a mask of zeros */
    if (opcode != RAW_BYTES) {
        send(fd, header, sizeof header - (is_short ? 2 : 0), MSG_DONTWAIT);
    }
    send(fd, step->bytes, step->size, MSG_DONTWAIT);
}

/* It never has to rest, however slow the sanitizers make it. */
static void serve(struct browser *browser)
{
    browser->task.rested_ns = 0;
    loopback_turn(browser->hosting);
}

void fuzz_one(struct bit_reader *input)
{
    int ends[2];
    struct browser *browser = test_alloc(sizeof *browser);
    *browser = (struct browser){loopback_hosting(), .take_leave = take_leave};
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    has_left = false;
    browser_open(browser, ends[0]);
    serve(browser);

    struct fuzz_step step;
    for (int i = 0; i < MAX_STEPS && !has_left && fuzz_next_step(input, &step); i++) {
        send_step(ends[1], &step);
        serve(browser);
    }

    shutdown(ends[1], SHUT_WR);
    while (!has_left) {
        serve(browser);
    }
    assert_int_equal(browser->hosting->figures.games, 0);
    close(ends[0]);
    close(ends[1]);
}

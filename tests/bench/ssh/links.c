/* How play over SSH feels on a poor link. The player uses OpenSSH at 120 x 40 in 256 colours, in
 * six-vessel Deathmatch. */
#include "base/clock.h"
#include "room/sim/arena/random.h"
#include "tests/bench/ssh/relay.h"
#include "tests/support/pty.h"
#include "tests/support/site.h"

enum {
    COLUMNS = 120,
    ROWS = 40,
    ROOM_SIZE = 6,
    MAX_SAMPLES = 4096
};

static struct pty *connect_to(const struct site *site, const char *name, const char *room)
{
    return pty_start(COLUMNS, ROWS,
                     site_ssh(site, name, ARGS("-t", "-o", "SendEnv=LANG"), ARGS("room", room)));
}

static struct site *through(const struct site *site, struct relay relay)
{
    struct site *relayed = memcpy(test_alloc(sizeof *site), site, sizeof *site);
    relayed->port = test_text("%d", relay.port);
    return relayed;
}

static int port_of(const struct site *site)
{
    return (int)strtol(site->port, NULL, 10);
}

static struct pty *against_bots(const struct site *site)
{
    struct pty *pty = connect_to(site, "alice", "bench");
    WAIT_UNTIL(pty_shows(pty, "Players 1/6"))
    PTY_STEP(pty, KEY_RIGHT_ARROW, "deathmatch")
    for (int bots = 1; bots < ROOM_SIZE; bots++) {
        const char *count = test_text("Players %d/6", bots + 1);
        PTY_STEP(pty, "b" KEY_DOWN_ARROW KEY_DOWN_ARROW "\r", count)
    }
    PTY_STEP(pty, "s", "Heading")
    return pty;
}

static void press_something(struct pty *pty, uint64_t *random)
{
    static const char *const keys[] = {
        KEY_UP_ARROW, KEY_UP_ARROW, KEY_LEFT_ARROW, KEY_RIGHT_ARROW, KEY_RIGHT_ARROW, "1", " "};
    pty_type(pty, keys[random_between(random, 0, COUNT_OF(keys) - 1)]);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Times Enter, which opens and closes the chat line on the last row that a frame draws. */
static void time_keys(struct pty *pty, int seconds, const char *label)
{
    static double samples_ms[MAX_SAMPLES];
    uint64_t random = 1;
    int count = 0;
    for (int64_t until_ms = clock_now_ms() + (int64_t)seconds * MS_PER_S;
         clock_now_ms() < until_ms && count < MAX_SAMPLES; count++) {
        bool opens = count % 2 == 0;
        if (opens) {
            press_something(pty, &random);
        }
        pty_read_all(random_between(&random, 20, 90));

        int64_t began_ns = clock_now_ns();
        pty_type(pty, "\r");
        while (pty_shows(pty, "Say:") != opens) {
            pty_read_all(1);
        }
        samples_ms[count] = (double)(clock_now_ns() - began_ns) / NS_PER_MS;
    }

    qsort(samples_ms, (size_t)count, sizeof samples_ms[0], compare);
    print_message("%s, %d keys: median %.0f ms, p99 %.0f ms, worst %.0f ms\n", label, count,
                  samples_ms[count / 2], samples_ms[count * 99 / 100], samples_ms[count - 1]);
}

/* Rounds are short, so that whole new maps have to cross the link too. */
TEST(key_to_screen_at_64_kbit)
{
    struct site *site = site_start(ARGS("--set", "time_per_round=10"), NULL);
    time_keys(against_bots(through(site, relay_start(port_of(site), 0, 8000))), 25,
              "key to screen at 64 kbit/s");
}

/* Holds Right as a keyboard would, and lets go on seeing a heading 90 degrees on. */
TEST(overshoot_with_100_ms_of_round_trip)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *pty =
        connect_to(through(site, relay_start(port_of(site), 50, 0)), "alice", "bench");
    WAIT_UNTIL(pty_shows(pty, "Players 1/6"))
    PTY_STEP(pty, "s", "Heading")

    for (int turn = 0; turn < 6; turn++) {
        int from = pty_number_after(pty, "Heading ");
        for (int presses = 0; (pty_number_after(pty, "Heading ") - from + 360) % 360 < 90;
             presses++) {
            pty_type(pty, KEY_RIGHT_ARROW);
            pty_read_all(presses == 0 ? 400 : 33);
        }
        int seen = pty_number_after(pty, "Heading ");
        pty_read_all(900);
        print_message("let go on seeing %03d, and settled %+d degrees from that\n", seen,
                      (pty_number_after(pty, "Heading ") - seen + 540) % 360 - 180);
    }
}

/* The real daemon on bad links and under a flood. All of it stays on loopback. */
#include <signal.h>

#include "base/clock.h"
#include "proto/transport/handshake.h"
#include "proto/transport/udp.h"
#include "room/sim/arena/random.h"
#include "tests/support/process.h"
#include "tests/support/pty.h"

enum {
    JUNK_PER_MS = 20,
    FLAT_KIB = 1024
};

TEST(nobody_is_dropped_and_nothing_counts_twice_on_a_bad_link)
{
    static const char *const faults[] = {"lag=100,jitter=20,loss=10", "loss=30",
                                         "dup=50,reorder=50", "tamper=10"};
    struct shardd *shardd = shardd_start_for_load(NULL);
    struct process *loads[COUNT_OF(faults)];
    for (int i = 0; i < COUNT_OF(faults); i++) {
        loads[i] = load_start(shardd, ARGS("--rooms", "1", "--seconds", "4", "--prefix",
                                           test_text("%c", 'a' + i), "--simulate", faults[i]));
    }

    int64_t rounds = 0;
    int64_t altered = 0;
    for (int i = 0; i < COUNT_OF(faults); i++) {
        const json_t *figures = load_figures(loads[i]);
        assert_int_equal(json_int_at(figures, "altered_accepted"), 0);
        altered += json_int_at(figures, "altered_datagrams");
        rounds += json_int_at(figures, "rounds_saved");
    }
    assert_true(altered > 0 && rounds >= 48);
    assert_string_equal(shardd_sql(shardd, "SELECT sum(rounds) FROM player_stats"),
                        test_text("%d", (int)rounds));
}

/* Hellos, finishes, what looks sealed, and plain noise, of any size. */
static void send_junk(struct udp_sender *sender, const struct route *route, uint64_t *random)
{
    static const uint8_t kinds[] = {HANDSHAKE_HELLO, HANDSHAKE_HELLO, HANDSHAKE_FINISH, SEALED_MARK,
                                    0};
    uint64_t words[MAX_DATAGRAM / 8];
    for (int i = 0; i < COUNT_OF(words); i++) {
        words[i] = random_next(random);
    }

    uint8_t *bytes = (uint8_t *)words;
    bytes[0] = kinds[words[1] % sizeof kinds];
    sender->sink.send(&sender->sink, route, bytes, 1 + words[2] % sizeof words);
}

static void flood(const struct shardd *shardd, int seconds)
{
    struct error error;
    struct address_list shard;
    struct udp_socket socket;
    struct udp_sender *sender = test_alloc(sizeof *sender);
    assert_true(address_resolve(&shard, shardd->address, 0, &error) &&
                udp_open_client(&socket, &error));
    udp_sender_init(sender, &socket);

    uint64_t random = (uint64_t)seconds;
    int64_t began_ns = clock_now_ns();
    for (int64_t ms = 1; ms <= (int64_t)seconds * MS_PER_S; ms++) {
        for (int i = 0; i < JUNK_PER_MS; i++) {
            send_junk(sender, &(struct route){shard.addresses[0]}, &random);
        }
        udp_flush(sender);
        clock_sleep_until_ns(began_ns + ms * NS_PER_MS);
    }

    print_message("sent %d datagrams in %.2f s\n", seconds * MS_PER_S * JUNK_PER_MS,
                  (double)(clock_now_ns() - began_ns) / NS_PER_S);
    udp_close(&socket);
}

/* HULLDOWN_FLOOD_SECONDS makes it longer, up to 40. */
TEST(a_flood_of_junk_drops_nobody_keeps_nobody_out_and_takes_no_memory)
{
    const char *wanted = getenv("HULLDOWN_FLOOD_SECONDS");
    int seconds = wanted != NULL ? (int)CLAMP(strtol(wanted, NULL, 10), 1, 40) : 4;
    struct shardd *shardd = shardd_start(ARGS("--set", "freeze_time=0"));
    struct process *load =
        load_start(shardd, ARGS("--rooms", "5", "--seconds", test_text("%d", seconds + 3)));
    WAIT_UNTIL(process_count_threads(shardd->process, "match-") == 5)

    struct process *newcomer =
        process_start(ARGS("hulldown", shardd->address, "--name", "alice", "--check"));
    flood(shardd, 2);
    long before_kib = process_status_number(shardd->process, "RssAnon:");
    flood(shardd, seconds);
    long after_kib = process_status_number(shardd->process, "RssAnon:");
    print_message("memory went from %ld to %ld KiB\n", before_kib, after_kib);

    assert_true(process_has_ended(newcomer) && newcomer->status == 0);
    assert_int_equal(json_int_at(load_figures(load), "joined"), 30);
    if (SANITIZERS[0] == '\0') {
        assert_between(after_kib, 1, before_kib + FLAT_KIB);
    }
}

TEST(
    a_client_that_is_killed_and_started_again_gets_its_seat_back_and_says_when_the_link_is_in_trouble)
{
    const struct shardd *shardd =
        shardd_start(ARGS("--set", "quick_wait=0", "--set", "freeze_time=60"));
    const char *const *command = ARGS("hulldown", shardd->address, "--name", "alice", "--quick");
    struct pty *first = pty_start(80, 24, command);
    WAIT_UNTIL(pty_shows(first, "Round 1") && pty_shows(first, "ping"))

    process_stop(first->process, SIGKILL);
    struct pty *second = pty_start(80, 24, ARGS("hulldown", shardd->address, "--name", "alice"));
    WAIT_UNTIL(pty_shows(second, "YOU"))

    kill(shardd->process->pid, SIGSTOP);
    WAIT_UNTIL(pty_shows(second, "Waiting for the shard"))
    kill(shardd->process->pid, SIGCONT);
    WAIT_UNTIL(!pty_shows(second, "Waiting for the shard"))
}

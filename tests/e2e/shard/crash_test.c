/* kill -9 at random moments under load. HULLDOWN_KILLS says how many. */
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "client/net/link.h"
#include "room/sim/arena/random.h"
#include "room/sim/mode.h"
#include "tests/support/process.h"

enum {
    WITNESSES = 12,
    LONGEST_WAIT_MS = 1200
};

/* A player alone in a room, who notes what the shard has promised. */
struct witness {
    struct client_config config;
    struct link link;
    int64_t starts_ms;
    int requests;
    int64_t rounds_before; /* in the database, when this shard started */
};

static void play(struct witness *witness)
{
    struct client *client = witness->link.client;
    link_read(&witness->link);
    if (client->location == AT_SHARD_SCREEN && witness->requests == 0) {
        struct create_room request = {.settings = client->welcome.shard.room_defaults};
        request.settings.mode = MODE_DEATHMATCH;
        TEXT_COPY(request.name, witness->config.name);
        witness->requests += client_request(client, MESSAGE_CREATE_ROOM, &request);
    } else if (client->location == AT_LOBBY && witness->requests == 1 &&
               clock_now_ms() >= witness->starts_ms) {
        witness->requests +=
            client_request(client, MESSAGE_START_MATCH, &(struct start_match){false});
    }
    link_advance(&witness->link);
}

/* Returns how many have been told of a saved round. */
static int play_all(struct witness *witnesses)
{
    int told = 0;
    for (struct witness *witness = witnesses; witness < witnesses + WITNESSES; witness++) {
        play(witness);
        told += witness->link.client->progress.rounds_saved > 0;
    }
    return told;
}

static void play_and_kill(struct shardd *shardd, struct witness *witnesses, uint64_t *random)
{
    struct error error;
    struct process *load = load_start(shardd, ARGS("--rooms", "10", "--seconds", "60"));
    for (struct witness *witness = witnesses; witness < witnesses + WITNESSES; witness++) {
        assert_true(address_resolve(&witness->config.addresses, shardd->address, 0, &error) &&
                    link_open(&witness->link, &witness->config, NULL, &error));
        witness->starts_ms = clock_now_ms() + random_between(random, 0, 1000);
        witness->requests = 0;
    }

    WAIT_UNTIL(play_all(witnesses) > 0)
    int64_t kills_ms = clock_now_ms() + random_between(random, 0, LONGEST_WAIT_MS);
    while (clock_now_ms() < kills_ms) {
        play_all(witnesses);
        clock_sleep_until_ns(clock_now_ns() + NS_PER_MS);
    }
    process_stop(shardd->process, SIGKILL);
    process_stop(load, SIGKILL);
    play_all(witnesses);
}

/* Returns how many rounds they were told of. */
static int check(const struct shardd *shardd, struct witness *witnesses)
{
    int reported = 0;
    for (struct witness *witness = witnesses; witness < witnesses + WITNESSES; witness++) {
        const struct client *client = witness->link.client;
        const char *query =
            test_text("SELECT rounds FROM players WHERE name = '%s'", client->config.name);
        int64_t stored = strtoll(shardd_sql(shardd, query), NULL, 10);

        /* Word of the last one may not have left the shard. */
        int ended = client->play != NULL ? client->play->own_rounds : 0;
        assert_between(stored - witness->rounds_before, client->progress.rounds_saved, ended + 1);
        reported += client->progress.rounds_saved;
        witness->rounds_before = stored;
        link_close(&witness->link, FAREWELL_LEAVING);
    }

    assert_string_equal(
        shardd_sql(shardd,
                   "SELECT count(*) FROM (SELECT id, rounds, wins, frags, deaths FROM players"
                   " WHERE rounds EXCEPT SELECT player, count(*), sum(won), sum(frags),"
                   " sum(deaths) FROM results GROUP BY player);"
                   "SELECT sum(rounds) - 4 * (SELECT count(*) FROM results) FROM player_periods"
                   " WHERE period NOT LIKE '%:%';"
                   "PRAGMA integrity_check"),
        "0\n0\nok");
    return reported;
}

static void close_library(void *library)
{
    library_close(library);
}

TEST(every_round_reported_as_saved_outlasts_a_kill_and_counts_once)
{
    const char *wanted = getenv("HULLDOWN_KILLS");
    int kills = wanted != NULL ? (int)strtol(wanted, NULL, 10) : 3;
    struct error error;
    struct library *library = test_alloc(sizeof *library);
    struct witness *witnesses = test_alloc(WITNESSES * sizeof *witnesses);
    assert_true(library_open(library, ASSETS_DIR, &error));
    test_defer(close_library, library);
    for (int i = 0; i < WITNESSES; i++) {
        witnesses[i].config = (struct client_config){.key = key_generate(), .library = library};
        TEXT_FORMAT(witnesses[i].config.name, "witness-%c", 'm' + i);
    }

    const char *const *settings = ARGS("--set", "time_per_round=1", "--set", "rounds=0");
    struct shardd *shardd = shardd_start_for_load(settings);
    uint64_t random = 1;
    int reported = 0;
    for (int i = 0; i < kills; i++) {
        play_and_kill(shardd, witnesses, &random);
        shardd = shardd_start_for_load(settings);
        reported += check(shardd, witnesses);
    }
    print_message("%d kills; %d rounds reported to the witnesses, and %s results stored\n", kills,
                  reported, shardd_sql(shardd, "SELECT count(*) FROM results"));
}

static const char *const endless[] = {"--set", "time_per_round=1", "--set", "rounds=0", NULL};

static int count_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static struct shardd *fault_and_restart(struct shardd *shardd, const char *thread)
{
    /* A signal for one thread, as a bad access would be. */
    pid_t pid = shardd->process->pid;
    assert_int_equal(prlimit(pid, RLIMIT_CORE, &(struct rlimit){0}, NULL), 0);
    WAIT_UNTIL(process_count_threads(shardd->process, thread) > 0)
    assert_int_equal(tgkill(pid, process_find_thread(shardd->process, thread), SIGILL), 0);
    assert_int_not_equal(process_wait(shardd->process)->status, 0);
    return shardd_start_for_load(endless);
}

TEST(the_room_whose_thread_crashes_twice_is_dropped_with_one_line_and_the_other_goes_on)
{
    struct shardd *shardd = shardd_start_for_load(endless);
    struct process *load = load_start(shardd, ARGS("--rooms", "2", "--seconds", "60"));
    WAIT_UNTIL(json_int_at(shardctl_json(shardd, ARGS("status")), "matches_running") == 2)
    WAIT_UNTIL(strcmp(shardd_sql(shardd, "SELECT count(DISTINCT match) FROM rounds"), "2") == 0)
    process_stop(load, SIGKILL);

    shardd = fault_and_restart(shardd, "match-1");
    assert_int_equal(json_int_at(shardctl_json(shardd, ARGS("status")), "matches_running"), 2);
    shardd = fault_and_restart(shardd, "match-1");
    const json_t *rooms = shardctl_json(shardd, ARGS("rooms"));
    assert_int_equal(json_array_size(rooms), 1);
    assert_int_equal(json_int_at(json_array_get(rooms, 0), "id"), 2);
    assert_string_equal(json_text_at(json_array_get(rooms, 0), "state"), "running");

    const char *log = process_stop(shardd->process, SIGTERM)->err;
    assert_int_equal(count_in(log, "dropped the checkpoint of room 1: the shard has crashed again"),
                     1);
    assert_string_equal(shardd_sql(shardd, "SELECT count(*) FROM checkpoints"), "0");
}

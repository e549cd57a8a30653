/* Three shards and a real Redis. */
#include "base/clock.h"
#include "base/text.h"
#include "tests/support/process.h"
#include "tests/support/pty.h"
#include "tests/support/site.h"
#include "tests/support/test.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SHARDS = 3
};

/* HULLDOWN_OUTAGE_S makes the outage longer. */
enum {
    USUAL_OUTAGE_S = 3
};

struct fleet {
    const char *port;
    struct process *redis;
    struct shardd *shards[SHARDS];
};

static const char totals[] =
    "SELECT group_concat(name || ' ' || wins || ' ' || frags || ' ' || deaths || ' ' || rounds || "
    "' ' || rating) FROM (SELECT * FROM player_stats ORDER BY name)";

static const char *free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_true(bind(fd, (struct sockaddr *)&address, size) == 0 &&
                getsockname(fd, (struct sockaddr *)&address, &size) == 0);
    close(fd);
    return test_text("%d", ntohs(address.sin_port));
}

static void start_redis(struct fleet *fleet)
{
    fleet->redis =
        process_start(ARGS("redis-server", "--bind", "127.0.0.1", "--port", fleet->port, "--save",
                           "", "--requirepass", "p@ss word", "--dir", test_path("")));
}

static const char *redis(const struct fleet *fleet, const char *const *words)
{
    return process_run(
               args_join(ARGS("REDISCLI_AUTH=p@ss word", "redis-cli", "-p", fleet->port), words))
        ->out;
}

static struct shardd *start_shard(const struct fleet *fleet, int number, const char *const *flags)
{
    return shardd_start(
        args_join(ARGS("--data", test_path(test_text("shard%d", number)), "--set",
                       test_text("redis=redis://:p%%40ss word@127.0.0.1:%s", fleet->port), "--set",
                       test_text("shard_id=s%d", number), "--set", "max_per_address=0", "--set",
                       "time_per_round=2", "--set", "freeze_time=0", "--set", "quick_wait=0"),
                  flags));
}

static const char *state_of(const struct shardd *shardd)
{
    return json_text_at(shardctl_json(shardd, ARGS("status")), "redis");
}

static size_t count_rows(const struct shardd *shardd, const char *command)
{
    return json_array_size(shardctl_json(shardd, ARGS(command)));
}

static void await_joined(const struct shardd *shardd, size_t shards)
{
    WAIT_UNTIL(strcmp(state_of(shardd), "ok") == 0 && count_rows(shardd, "shards") == shards)
}

static struct fleet *start_fleet(void)
{
    struct fleet *fleet = test_alloc(sizeof *fleet);
    fleet->port = free_port();
    start_redis(fleet);
    for (int i = 0; i < SHARDS; i++) {
        fleet->shards[i] = start_shard(fleet, i, NULL);
    }
    for (int i = 0; i < SHARDS; i++) {
        await_joined(fleet->shards[i], SHARDS);
    }
    return fleet;
}

static bool all_agree(const struct fleet *fleet)
{
    const char *first = shardd_sql(fleet->shards[0], totals);
    bool agree = true;
    for (int i = 0; i < SHARDS; i++) {
        agree =
            agree &&
            strcmp(shardd_sql(fleet->shards[i], "SELECT count(*) FROM cluster_outbox"), "0") == 0 &&
            strcmp(shardd_sql(fleet->shards[i], totals), first) == 0;
    }
    return agree;
}

/* Each `who` has a key of their own. */
static const char *const *client(const char *who, const struct shardd *shardd, const char *name,
                                 const char *const *flags)
{
    return args_join(ARGS(test_text("XDG_DATA_HOME=%s", test_path(who)), "hulldown",
                          shardd->address, "--name", name),
                     flags);
}

static struct process *check(const char *who, const struct shardd *shardd, const char *name)
{
    return process_run(client(who, shardd, name, ARGS("--check")));
}

static struct pty *sit(const struct shardd *shardd, const char *name, const char *const *flags,
                       const char *sign)
{
    struct pty *pty = pty_start(100, 30, client(name, shardd, name, flags));
    WAIT_UNTIL(pty_shows(pty, sign))
    return pty;
}

TEST(players_join_a_room_on_another_shard_natively_and_over_ssh_and_stats_then_agree)
{
    struct fleet *fleet = start_fleet();
    struct site site = {fleet->shards[2]};
    site_start_gateway(&site, NULL);
    struct pty *alice = sit(fleet->shards[0], "alice", ARGS("--room", "harbour"), "Players 1/6");
    struct pty *bob = sit(fleet->shards[1], "bob", NULL, "harbour");
    PTY_STEP(bob, KEY_UP_ARROW "\r", "Players 2/6")

    WAIT_UNTIL(strstr(process_run(site_ssh(&site, "carol", NULL, ARGS("rooms")))->out, "harbour") !=
               NULL)
    struct pty *carol =
        pty_start(100, 30, site_ssh(&site, "carol", ARGS("-t"), ARGS("room", "harbour")));
    WAIT_UNTIL(pty_shows(carol, "Players 3/6") && pty_shows(alice, "Players 3/6"))
    assert_int_equal(count_rows(fleet->shards[0], "players"), 3);
    assert_string_equal(redis(fleet, ARGS("keys", "hulldown:ticket:*")), "\n");

    /* One who walks out is rated last. */
    PTY_STEP(alice, "s", "Start anyway")
    PTY_STEP(alice, "1", "Round 1")
    WAIT_UNTIL(pty_shows(bob, "Round 1") || pty_shows(bob, "Round 2"))
    pty_type(bob, "\x03");
    WAIT_UNTIL(
        strcmp(shardd_sql(fleet->shards[1], "SELECT count(*) FROM player_stats WHERE rating != 0"),
               "3") == 0)
    shardctl(fleet->shards[0], ARGS("end_match", "harbour"));
    WAIT_UNTIL(pty_shows(carol, "Saved") && all_agree(fleet))
    assert_string_equal(shardd_sql(fleet->shards[2], "SELECT count(*) FROM players"), "3");
    for (int i = 1; i < SHARDS; i++) {
        assert_string_equal(shardctl(fleet->shards[i], ARGS("--json", "stats", "carol"))->out,
                            shardctl(fleet->shards[0], ARGS("--json", "stats", "carol"))->out);
    }
}

TEST(of_simultaneous_claims_of_one_name_exactly_one_succeeds)
{
    struct fleet *fleet = start_fleet();
    for (int round = 0; round < 10; round++) {
        const char *name = test_text("name%d", round);
        struct process *tries[SHARDS];
        for (int i = 0; i < SHARDS; i++) {
            tries[i] = process_start(
                client(test_text("rival%d", i), fleet->shards[i], name, ARGS("--check")));
        }

        int successes = 0;
        for (int i = 0; i < SHARDS; i++) {
            successes += process_wait(tries[i])->status == 0;
        }
        assert_int_equal(successes, 1);
    }
    WAIT_UNTIL(all_agree(fleet))
    assert_string_equal(
        shardd_sql(fleet->shards[1],
                   "SELECT count(*), (SELECT count(*) FROM player_keys) FROM players"),
        "10|10");
}

TEST(a_name_is_online_once_and_its_key_is_sent_to_where_it_is)
{
    struct fleet *fleet = start_fleet();
    struct pty *first = sit(fleet->shards[0], "alice", ARGS("--room", "harbour"), "Players 1/6");
    assert_contains(check("alice", fleet->shards[1], "alice")->err, "in use");

    sit(fleet->shards[1], "alice", NULL, "Players 1/6");
    WAIT_UNTIL(pty_shows(first, "somewhere else"))
    assert_int_equal(count_rows(fleet->shards[1], "players"), 0);
}

TEST(when_redis_dies_under_load_and_returns_empty_nobody_is_dropped_and_every_round_counts_once)
{
    struct fleet *fleet = start_fleet();
    assert_int_equal(check("alice", fleet->shards[0], "alice")->status, 0);
    struct process *loads[SHARDS];
    for (int i = 0; i < SHARDS; i++) {
        loads[i] = load_start(fleet->shards[i], ARGS("--rooms", "2", "--seconds", "600", "--prefix",
                                                     test_text("crowd%d-", i)));
    }
    WAIT_UNTIL(
        strtol(shardd_sql(fleet->shards[2], "SELECT count(*) FROM player_stats WHERE rounds > 0"),
               NULL, 10) == 36)

    process_stop(fleet->redis, SIGKILL);
    const char *asked = getenv("HULLDOWN_OUTAGE_S");
    int64_t returns_ms =
        clock_now_ms() + (asked != NULL ? strtol(asked, NULL, 10) : USUAL_OUTAGE_S) * MS_PER_S;
    WAIT_UNTIL(strstr(state_of(fleet->shards[1]), "down") != NULL)
    assert_int_equal(check("alice", fleet->shards[1], "alice")->status, 0);
    WAIT_UNTIL(clock_now_ms() >= returns_ms)

    struct process *newcomer =
        process_start(client("bob", fleet->shards[1], "bob", ARGS("--check")));
    start_redis(fleet);
    assert_int_equal(process_wait(newcomer)->status, 0);

    int64_t saved = 0;
    for (int i = 0; i < SHARDS; i++) {
        kill(loads[i]->pid, SIGINT);
        saved += json_int_at(load_figures(loads[i]), "rounds_saved");
    }
    WAIT_UNTIL(all_agree(fleet))
    assert_string_equal(
        shardd_sql(fleet->shards[0],
                   "SELECT sum(rounds), (SELECT count(*) FROM results) FROM player_stats"),
        test_text("%lld|%lld", (long long)saved, (long long)saved));
}

TEST(a_killed_shards_rooms_go_and_its_players_log_in_elsewhere_within_15_seconds)
{
    struct fleet *fleet = start_fleet();
    sit(fleet->shards[0], "alice", ARGS("--room", "harbour"), "Players 1/6");
    struct pty *bob = sit(fleet->shards[1], "bob", NULL, "harbour");

    process_stop(fleet->shards[0]->process, SIGKILL);
    int64_t killed_ms = clock_now_ms();
    WAIT_UNTIL(check("alice", fleet->shards[2], "alice")->status == 0 && !pty_shows(bob, "harbour"))
    assert_in_range(clock_now_ms() - killed_ms, 0, 15000);
}

TEST(bans_erasures_quick_play_and_drains_reach_across_shards)
{
    struct fleet *fleet = start_fleet();
    struct pty *alice = sit(fleet->shards[0], "alice", ARGS("--quick"), "Round");
    struct pty *bob = sit(fleet->shards[1], "Bob-Erased", NULL, "Quick play 1");
    PTY_STEP(bob, "q", "Round")
    assert_int_equal(count_rows(fleet->shards[0], "players"), 2);

    shardctl(fleet->shards[2], ARGS("ban", "alice", "1h", "cheating"));
    WAIT_UNTIL(pty_shows(alice, "cheating"))
    WAIT_UNTIL(shardctl(fleet->shards[2], ARGS("forget", "bob-erased"))->status == 0)
    WAIT_UNTIL(pty_shows(bob, "erased.") && all_agree(fleet))
    for (int i = 0; i < SHARDS; i++) {
        WAIT_UNTIL(strcasestr(shardd_sql(fleet->shards[i], ".dump"), "bob-erased") == NULL)
    }

    sit(fleet->shards[1], "carol", NULL, "Create a room");
    shardctl(fleet->shards[1], ARGS("drain"));
    assert_int_equal(process_wait(fleet->shards[1]->process)->status, 0);
    WAIT_UNTIL(count_rows(fleet->shards[0], "players") + count_rows(fleet->shards[2], "players") ==
               1)
}

TEST(a_shard_with_a_past_joins_late_catches_up_beyond_the_stream_and_says_that_its_assets_differ)
{
    struct shardd *alone = shardd_start_for_load(ARGS("--data", test_path("shard3")));
    load_figures(load_start(alone, ARGS("--rooms", "1", "--seconds", "2", "--prefix", "old")));
    assert_int_equal(check("loser", alone, "alice")->status, 0);
    process_stop(alone->process, SIGTERM);

    struct fleet *fleet = start_fleet();
    assert_int_equal(check("alice", fleet->shards[0], "alice")->status, 0);
    load_figures(load_start(fleet->shards[1], ARGS("--rooms", "1", "--seconds", "3")));
    WAIT_UNTIL(all_agree(fleet) && strcmp(redis(fleet, ARGS("xlen", "hulldown:log")), "0\n") == 0)

    const char *assets = test_copy_assets("assets");
    test_edit("assets/game.ini", "[", "# changed\n[");
    fleet->shards[2] = start_shard(fleet, 3, ARGS("--assets", assets));
    await_joined(fleet->shards[2], SHARDS + 1);
    WAIT_UNTIL(all_agree(fleet))
    assert_string_equal(
        shardd_sql(fleet->shards[0],
                   "SELECT count(*), sum(rounds > 0), sum(name LIKE 'alice-%') FROM players"),
        "14|12|1");
    assert_contains(
        process_run(client("loser", fleet->shards[2], "alice", ARGS("--check", "--assets", assets)))
            ->err,
        "claimed");

    sit(fleet->shards[2], "modder", ARGS("--assets", assets, "--room", "modded"), "Players 1/6");
    struct pty *alice = sit(fleet->shards[0], "alice", NULL, "modded");
    PTY_STEP(alice, KEY_UP_ARROW "\r", "other assets")
}

TEST(entries_whose_places_were_lost_with_redis_get_new_ones_and_ratings_still_agree)
{
    struct fleet *fleet = start_fleet();
    process_stop(fleet->shards[1]->process, SIGTERM);
    process_stop(fleet->shards[2]->process, SIGTERM);
    load_figures(
        load_start(fleet->shards[0], ARGS("--rooms", "1", "--seconds", "3", "--prefix", "early")));
    WAIT_UNTIL(strcmp(shardd_sql(fleet->shards[0], "SELECT count(*) FROM cluster_outbox"), "0") ==
               0)
    process_stop(fleet->shards[0]->process, SIGTERM);
    process_stop(fleet->redis, SIGKILL);

    /* The others wait for it in vain, and then give its places away. */
    start_redis(fleet);
    fleet->shards[1] = start_shard(fleet, 1, NULL);
    fleet->shards[2] = start_shard(fleet, 2, NULL);
    await_joined(fleet->shards[1], 2);
    load_figures(
        load_start(fleet->shards[1], ARGS("--rooms", "1", "--seconds", "3", "--prefix", "late")));

    fleet->shards[0] = start_shard(fleet, 0, NULL);
    WAIT_UNTIL(
        all_agree(fleet) &&
        strcmp(shardd_sql(fleet->shards[1], "SELECT count(*) FROM players WHERE rating != 0"),
               "12") == 0)
}

TEST(a_shard_upgrades_in_place_inside_a_cluster_and_a_second_with_its_id_is_refused)
{
    struct fleet *fleet = start_fleet();
    sit(fleet->shards[0], "alice", NULL, "Create a room");
    assert_contains(shardctl(fleet->shards[0], ARGS("upgrade"))->out, "Upgraded");
    await_joined(fleet->shards[0], SHARDS);
    assert_contains(check("alice", fleet->shards[1], "alice")->err, "in use");

    assert_lacks(shardctl(fleet->shards[0], ARGS("get", "redis"))->out, "word");
    assert_contains(shardctl(fleet->shards[0], ARGS("set", "shard_id", "other"))->err,
                    "start it again");

    const struct shardd *twin = start_shard(fleet, 9, ARGS("--set", "shard_id=s0"));
    WAIT_UNTIL(strstr(state_of(twin), "another shard has this shard_id") != NULL)
}

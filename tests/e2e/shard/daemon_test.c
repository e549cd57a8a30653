/* shardd, shardctl and hulldown-load as programs. */
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <unistd.h>

#include "proto/transport/address.h"
#include "tests/support/process.h"

static struct process *check(const char *address, const char *name)
{
    return process_run(ARGS("hulldown", address, "--name", name, "--check"));
}

static void assert_fails_in_one_line(const char *const *arguments, const char *words)
{
    const struct process *process = process_run(arguments);
    assert_contains(process->err, words);
    assert_int_equal(process->status, 1);
    assert_string_equal(strchr(process->err, '\n'), "\n");
}

TEST(every_program_has_help_a_version_and_status_2_for_wrong_usage)
{
    static const char *const programs[] = {"shardd", "shardctl", "hulldown", "hulldown-load",
                                           "hulldown-sshd"};
    for (int i = 0; i < COUNT_OF(programs); i++) {
        assert_contains(process_run(ARGS(programs[i], "--help"))->out,
                        test_text("Usage: %s", programs[i]));
        assert_string_equal(process_run(ARGS(programs[i], "--version"))->out,
                            test_text("%s " HULLDOWN_VERSION "\n", programs[i]));
        const struct process *wrong = process_run(ARGS(programs[i], "--nonsense"));
        assert_int_equal(wrong->status, 2);
        assert_contains(wrong->err, "--nonsense");
    }
}

TEST(what_stops_a_start_is_said_in_one_line_and_nothing_is_overwritten)
{
    const struct shardd *shardd = shardd_start(NULL);
    assert_fails_in_one_line(ARGS("shardd", "--data", shardd->data, "--listen", "127.0.0.1:0"),
                             "another shard");
    assert_fails_in_one_line(
        ARGS("shardd", "--data", test_path("second"), "--listen", shardd->address), "in use");
    assert_fails_in_one_line(ARGS("shardd", "--data", test_text("%s/x", test_write("file", "")),
                                  "--listen", "127.0.0.1:0"),
                             "can't make the folder");
    assert_fails_in_one_line(ARGS("shardd", "--check", "--set", "ronds=1"),
                             "did you mean 'rounds'");
    assert_fails_in_one_line(ARGS("shardd", "--check", "--assets", test_path("none")),
                             "can't read the assets");

    const char *junk = test_text("%0999d", 5);
    const char *database = test_write("damaged/shard.db", junk);
    assert_fails_in_one_line(
        ARGS("shardd", "--data", test_path("damaged"), "--listen", "127.0.0.1:0"), "damaged");
    assert_string_equal(test_read(database), junk);
    assert_int_equal(check(shardd->address, "alice")->status, 0);
}

TEST(a_reload_takes_good_settings_and_keeps_the_old_ones_after_a_mistake)
{
    const char *file = test_write("shard.conf", "rounds = 7\n");
    struct shardd *shardd = shardd_start(ARGS("--config", file, "--set", "freeze_time=9"));
    test_write("shard.conf", "rounds = 8\nfreeze_tim = 1\n");
    kill(shardd->process->pid, SIGHUP);
    process_await_error_text(shardd->process, "shard.conf:2: unknown key 'freeze_tim'");
    assert_int_equal(json_int_at(shardctl_json(shardd, ARGS("get", "rounds")), "rounds"), 7);

    test_write("shard.conf", "rounds = 8\nfreeze_time = 1\n");
    kill(shardd->process->pid, SIGHUP);
    process_await_error_text(shardd->process, "reloaded");
    assert_string_equal(shardctl(shardd, ARGS("get", "rounds"))->out, "8\n");
    assert_string_equal(shardctl(shardd, ARGS("get", "freeze_time"))->out, "9\n");
}

TEST(a_shard_on_every_address_answers_on_each_of_them)
{
    const struct shardd *shardd = shardd_start(ARGS("--listen", ":0"));
    assert_int_equal(check(test_text("127.0.0.1:%d", shardd->port), "alice")->status, 0);
    assert_int_equal(check(test_text("127.0.0.7:%d", shardd->port), "alice")->status, 0);
    assert_int_equal(check(test_text("localhost:%d", shardd->port), "alice")->status, 0);

    struct error error;
    int probe = address_bind(&(struct address){.ip = {[15] = 1}}, SOCK_DGRAM, &error);
    if (probe < 0) {
        skip(); /* this host has no IPv6 */
    }
    close(probe);
    assert_int_equal(check(test_text("[::1]:%d", shardd->port), "alice")->status, 0);
}

TEST(a_changed_shard_key_is_refused_with_advice)
{
    struct shardd *shardd = shardd_start(NULL);
    assert_contains(check(shardd->address, "alice")->out, "newly registered");
    process_stop(shardd->process, SIGTERM);

    shardd = shardd_start(ARGS("--data", test_path("impostor"), "--listen", shardd->address));
    const struct process *refused = check(shardd->address, "alice");
    assert_int_equal(refused->status, 1);
    assert_contains(refused->err, "key has changed");
    assert_contains(refused->err, "known_shards");
}

TEST(an_answer_with_a_list_inside_is_one_table_in_csv)
{
    struct shardd *shardd = shardd_start(NULL);
    const char *table = shardctl(shardd, ARGS("--csv", "war"))->out;
    assert_contains(table, "campaign,season,ends,regions.name,");
    assert_contains(table, ",Highkeep,land,");
    assert_null(strstr(table, "\n\n"));
}

TEST(shardctl_keeps_text_as_text_and_reads_stats_while_the_shard_is_down)
{
    struct shardd *shardd = shardd_start(ARGS("--data", test_path(test_text("%0120d", 0))));
    assert_int_equal(check(shardd->address, "Zoë 日本")->status, 0);
    assert_int_equal(json_int_at(shardctl_json(shardd, ARGS("status")), "pid"),
                     shardd->process->pid);
    assert_string_equal(
        json_text_at(shardctl_json(shardd, ARGS("set", "motd", "=1+1, \"%s\"\x1b[2J")), "motd"),
        "=1+1, \"%s\"\uFFFD[2J");
    assert_string_equal(shardctl(shardd, ARGS("--csv", "get", "motd"))->out,
                        "motd\n\"'=1+1, \"\"%s\"\"\uFFFD[2J\"\n");
    assert_contains(shardctl(shardd, ARGS("set", "rounds", "1000"))->err, "from 0 to 999");
    assert_string_equal(
        shardctl(shardd, ARGS("set", "motd", "-_-", "--", "--hello", "--json"))->out,
        "{\"motd\": \"-_- -- --hello\"}\n");
    assert_int_equal(shardctl(shardd, ARGS("stauts"))->status, 2);
    assert_int_equal(shardctl(shardd, ARGS("top", "many"))->status, 2);

    assert_lacks(process_stop(shardd->process, SIGTERM)->err, "\x1b");
    assert_string_equal(json_text_at(shardctl_json(shardd, ARGS("stats", "ZOË 日本")), "name"),
                        "Zoë 日本");
    assert_string_equal(shardctl(shardd, ARGS("top"))->out,
                        "name      wins  frags  deaths  rounds  rating  matches  seconds_played\n"
                        "Zoë 日本     0      0       0       0    0.00        0            0.00\n");
    assert_int_equal(shardctl(shardd, ARGS("stats", "' OR 1 --"))->status, 1);
    assert_contains(shardctl(shardd, ARGS("status"))->err, "no shard is running");
}

static int64_t rounds_stored(const struct shardd *shardd)
{
    return strtoll(shardd_sql(shardd, "SELECT sum(rounds) FROM player_stats"), NULL, 10);
}

TEST(rooms_under_load_each_have_a_thread_drop_nobody_and_save_what_they_report)
{
    const char *wanted = getenv("HULLDOWN_TEST_ROOMS");
    int rooms = wanted != NULL ? (int)strtol(wanted, NULL, 10) : 50;
    struct shardd *shardd = shardd_start_for_load(NULL);
    struct process *load =
        load_start(shardd, ARGS("--rooms", test_text("%d", rooms), "--seconds", "5"));
    WAIT_UNTIL(process_count_threads(shardd->process, "match-") == rooms)

    const json_t *room = json_array_get(shardctl_json(shardd, ARGS("rooms")), 0);
    assert_string_equal(json_text_at(room, "state"), "running");
    assert_string_equal(json_text_at(room, "mode"), "deathmatch");
    assert_int_equal(json_int_at(room, "players"), 6);
    assert_contains(json_text_at(json_array_get(shardctl_json(shardd, ARGS("players")), 0), "room"),
                    "load-room");

    const json_t *figures = load_figures(load);
    assert_int_equal(json_int_at(figures, "joined"), 6 * rooms);
    assert_true(json_int_at(figures, "orders") > 0 && json_int_at(figures, "rounds_saved") > 0);
    assert_int_equal(rounds_stored(shardd), json_int_at(figures, "rounds_saved"));
    assert_int_equal(
        json_int_at(json_array_get(shardctl_json(shardd, ARGS("matches", "1")), 0), "players"), 6);
    WAIT_UNTIL(process_count_threads(shardd->process, "match-") == 0)
}

TEST(players_who_come_and_go_or_idle_leave_nothing_behind)
{
    struct shardd *shardd = shardd_start_for_load(NULL);
    struct process *churn =
        load_start(shardd, ARGS("--rooms", "4", "--seconds", "6", "--churn", "--mode", "standard"));
    struct process *idle =
        load_start(shardd, ARGS("--rooms", "4", "--seconds", "3", "--idle", "--prefix", "idle"));
    assert_int_equal(json_int_at(load_figures(churn), "joined"), 24);
    assert_int_equal(json_int_at(load_figures(idle), "joined"), 24);
    WAIT_UNTIL(json_int_at(shardctl_json(shardd, ARGS("status")), "rooms") == 0)
    assert_true(json_array_size(shardctl_json(shardd, ARGS("matches", "100"))) > 4);
}

TEST(the_load_generator_fails_with_its_figures_when_players_are_turned_away)
{
    const struct shardd *shardd = shardd_start(ARGS("--set", "max_players=4"));
    const struct process *load = process_run(ARGS("hulldown-load", shardd->address, "--rooms", "1",
                                                  "--seconds", "0", "--idle", "--json"));
    assert_int_equal(load->status, 1);
    assert_int_equal(json_int_at(test_json(load->out), "joined"), 4);
    assert_contains(load->err, "full");
}

static void close_database(void *database)
{
    sqlite3_close(database);
}

TEST(a_held_database_costs_one_warning_and_no_result)
{
    struct shardd *shardd = shardd_start_for_load(NULL);
    struct process *load = load_start(shardd, ARGS("--rooms", "1", "--seconds", "6"));
    process_await_error_text(shardd->process, "match started");

    sqlite3 *holder;
    sqlite3_open(test_text("%s/shard.db", shardd->data), &holder);
    test_defer(close_database, holder);
    sqlite3_busy_timeout(holder, 10000);
    assert_int_equal(sqlite3_exec(holder, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    WAIT_UNTIL(json_int_at(shardctl_json(shardd, ARGS("status")), "unsaved_rounds") >= 2)
    sqlite3_exec(holder, "COMMIT", NULL, NULL, NULL);

    int64_t reported = json_int_at(load_figures(load), "rounds_saved");
    assert_true(reported >= 12 && rounds_stored(shardd) == reported);
    assert_lacks(process_await_error_text(shardd->process, "warning: can't write to the database"),
                 "warning");
}

/* A limit on file size fails writes as a full disk does, and needs no special rights. */
TEST(a_full_disk_stops_no_play_and_results_are_saved_afterwards)
{
    struct shardd *shardd = shardd_start_for_load(NULL);
    struct process *load = load_start(shardd, ARGS("--rooms", "1", "--seconds", "6"));
    process_await_error_text(shardd->process, "match started");

    struct rlimit limit;
    assert_int_equal(prlimit(shardd->process->pid, RLIMIT_FSIZE, NULL, &limit), 0);
    assert_int_equal(
        prlimit(shardd->process->pid, RLIMIT_FSIZE, &(struct rlimit){20000, limit.rlim_max}, NULL),
        0);
    WAIT_UNTIL(json_int_at(shardctl_json(shardd, ARGS("status")), "unsaved_rounds") >= 2)
    assert_int_equal(prlimit(shardd->process->pid, RLIMIT_FSIZE, &limit, NULL), 0);

    int64_t reported = json_int_at(load_figures(load), "rounds_saved");
    assert_true(reported >= 12 && rounds_stored(shardd) == reported);
    assert_string_equal(shardd_sql(shardd, "PRAGMA integrity_check"), "ok");
}

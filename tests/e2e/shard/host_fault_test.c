/* What the host does to a running shard: files that change under it, and no descriptors left. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "tests/support/process.h"

static struct shardd *start(void)
{
    return shardd_start_for_load(
        ARGS("--set", "metrics_listen=127.0.0.1:0", "--set", "time_per_round=1"));
}

static struct process *start_health_check(struct shardd *shardd)
{
    const char *address = process_await_error_text(shardd->process, "metrics are at ");
    const char *url =
        test_text("%.*s/healthz", (int)(strstr(address, "/metrics") - address), address);
    return process_start(ARGS("curl", "--silent", "--noproxy", "*", "--fail-with-body", url));
}

static bool is_healthy(struct shardd *shardd)
{
    return process_wait(start_health_check(shardd))->status == 0;
}

static int count_in_log(const struct shardd *shardd, const char *words)
{
    int count = 0;
    for (const char *at = strstr(test_read(shardd->process->err_path), words); at != NULL;
         at = strstr(at + 1, words)) {
        count++;
    }
    return count;
}

static void assert_one_alarm(struct shardd *shardd, const char *words)
{
    process_await_error_text(shardd->process, words);
    const struct process *health = process_wait(start_health_check(shardd));
    assert_int_not_equal(health->status, 0);
    assert_contains(health->out, words);
    assert_contains(json_text_at(shardctl_json(shardd, ARGS("status")), "files"), words);
    assert_contains(shardctl(shardd, ARGS("upgrade"))->err, "plays on");
    assert_int_equal(count_in_log(shardd, "warning"), 1);
}

static int64_t unsaved_rounds(const struct shardd *shardd)
{
    return json_int_at(shardctl_json(shardd, ARGS("status")), "unsaved_rounds");
}

static struct process *log_in(const struct shardd *shardd, const char *name)
{
    return process_run(ARGS("hulldown", shardd->address, "--name", name, "--check"));
}

TEST(with_its_database_deleted_a_shard_calls_nothing_saved_and_loses_nothing)
{
    struct shardd *shardd = start();
    struct process *load = load_start(shardd, ARGS("--rooms", "1", "--seconds", "600"));
    WAIT_UNTIL(json_int_at(shardctl_json(shardd, ARGS("status")), "matches_running") == 1)

    assert_int_equal(unlink(test_path("shard/shard.db")), 0);
    WAIT_UNTIL(unsaved_rounds(shardd) > 0)
    assert_one_alarm(shardd, "shard.db has been deleted");
    process_stop(load, SIGKILL);

    const char *count = "SELECT count(*) FROM rounds";
    const char *copy = test_path("shard/shard.db.rescued");
    long saved = strtol(process_run(ARGS("sqlite3", copy, count))->out, NULL, 10);
    int64_t waiting = unsaved_rounds(shardd);
    assert_int_equal(process_stop(shardd->process, SIGTERM)->status, 1);

    assert_int_equal(shardctl(shardd, ARGS("restore", copy))->status, 0);
    assert_true(strtol(shardd_sql(shardd, count), NULL, 10) >= saved + waiting);
}

TEST(a_database_that_is_moved_back_takes_the_writes_that_waited)
{
    struct shardd *shardd = start();
    assert_int_equal(rename(test_path("shard/shard.db"), test_path("moved")), 0);
    assert_one_alarm(shardd, "deleted or moved");

    struct process *ban =
        process_start(ARGS("shardctl", "--data", shardd->data, "ban", "192.0.2.7"));
    assert_int_equal(rename(test_path("moved"), test_path("shard/shard.db")), 0);
    assert_int_equal(process_wait(ban)->status, 0);
    WAIT_UNTIL(is_healthy(shardd))
}

static void replace_database(const char *tool, const char *words)
{
    struct shardd *shardd = start();
    assert_int_equal(log_in(shardd, "alice")->status, 0);
    assert_int_equal(shardctl(shardd, ARGS("backup", test_path("copy")))->status, 0);
    assert_int_equal(log_in(shardd, "bob")->status, 0);

    process_run(ARGS(tool, test_path("copy"), test_path("shard/shard.db")));
    assert_one_alarm(shardd, words);
    process_stop(shardd->process, SIGTERM);
    assert_string_equal(shardd_sql(shardd, "SELECT name FROM players; PRAGMA integrity_check"),
                        "alice\nok");
}

TEST(a_database_that_replaces_the_open_one_is_reported_and_left_whole)
{
    replace_database("mv", "shard.db has been replaced");
}

TEST(a_database_that_overwrites_the_open_one_is_reported_and_left_whole)
{
    replace_database("cp", "shard.db has been overwritten");
}

TEST(a_read_only_database_is_reported_and_stops_an_upgrade_but_not_the_shard)
{
    struct shardd *shardd = start();
    assert_int_equal(chmod(test_path("shard/shard.db"), 0444), 0);
    assert_one_alarm(shardd, "shard.db is read-only");
    assert_int_equal(log_in(shardd, "alice")->status, 0);

    assert_int_equal(chmod(test_path("shard/shard.db"), 0644), 0);
    WAIT_UNTIL(is_healthy(shardd))
    assert_int_equal(shardctl(shardd, ARGS("upgrade"))->status, 0);
}

TEST(a_deleted_key_is_reported_and_saved)
{
    struct shardd *shardd = start();
    const char *key = test_read(test_path("shard/shard.key"));
    assert_int_equal(unlink(test_path("shard/shard.key")), 0);
    assert_one_alarm(shardd, "shard.key has been deleted");

    assert_int_equal(rename(test_path("shard/shard.key.rescued"), test_path("shard/shard.key")), 0);
    assert_string_equal(test_read(test_path("shard/shard.key")), key);
    assert_true(is_healthy(shardd));
}

TEST(a_replaced_key_is_reported)
{
    struct shardd *shardd = start();
    process_run(ARGS("cp", test_path("shard/shard.key"), test_path("shard/gateway.key")));
    assert_one_alarm(shardd, "gateway.key has been replaced");
}

TEST(a_key_that_is_made_read_only_is_reported_until_a_restart)
{
    struct shardd *shardd = start();
    assert_int_equal(chmod(test_path("shard/shard.key"), 0400), 0);
    assert_one_alarm(shardd, "shard.key has been made read-only");
    process_stop(shardd->process, SIGTERM);
    assert_true(is_healthy(start()));
}

static int64_t cpu_ms(pid_t pid)
{
    clockid_t clock;
    struct timespec used = {0};
    assert_true(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return used.tv_sec * MS_PER_S + used.tv_nsec / NS_PER_MS;
}

TEST(out_of_descriptors_each_listener_rests_warns_once_and_then_answers)
{
    struct shardd *shardd = start();
    pid_t pid = shardd->process->pid;
    struct rlimit usual;
    assert_int_equal(prlimit(pid, RLIMIT_NOFILE, NULL, &usual), 0);
    assert_int_equal(prlimit(pid, RLIMIT_NOFILE, &(struct rlimit){3, usual.rlim_max}, NULL), 0);

    struct process *health = start_health_check(shardd);
    struct process *status = process_start(ARGS("shardctl", "--data", shardd->data, "status"));
    process_await_error_text(shardd->process, "the metrics port can't take a connection");
    process_await_error_text(shardd->process, "admin.sock can't take a connection");

    /* Long enough for each to try again. */
    int64_t before_ms = cpu_ms(pid);
    clock_sleep_until_ns(clock_now_ns() + 600LL * NS_PER_MS);
    assert_between(cpu_ms(pid) - before_ms, 0, 60);
    assert_int_equal(count_in_log(shardd, "can't take a connection"), 2);

    assert_int_equal(prlimit(pid, RLIMIT_NOFILE, &usual, NULL), 0);
    assert_int_equal(process_wait(status)->status, 0);
    assert_string_equal(process_wait(health)->out, "ok\n");
}

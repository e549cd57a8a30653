/* Upgrades in place, with the real programs. */
#include "tests/support/process.h"
#include "tests/support/pty.h"
#include "tests/support/site.h"
#include "tests/support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const real_binary = BIN_DIR "/shardd";

/* As a package manager would: a new file in place of the old. */
static void install(const char *source)
{
    assert_int_equal(process_run(ARGS("install", source, test_path("shardd")))->status, 0);
}

static struct shardd *start_upgradable(void)
{
    const char *assets = ASSETS_DIR;
    install(real_binary);
    return shardd_start_from(test_path("shardd"),
                             ARGS("--assets", assets, "--set", "max_per_address=0", "--set",
                                  "quick_wait=0", "--set", "freeze_time=0", "--set",
                                  "time_per_round=2", "--set", "rounds=0"));
}

static int64_t status_of(const struct shardd *shardd, const char *key)
{
    return json_int_at(shardctl_json(shardd, ARGS("status")), key);
}

static long count_results(const struct shardd *shardd)
{
    return strtol(shardd_sql(shardd, "SELECT count(*) FROM results"), NULL, 10);
}

static void await_more_results(const struct shardd *shardd)
{
    long before = count_results(shardd);
    WAIT_UNTIL(count_results(shardd) > before)
}

static void verify_replays(const struct shardd *shardd, size_t count)
{
    size_t index;
    const json_t *match;
    const json_t *matches = shardctl_json(shardd, ARGS("matches", "100"));
    assert_int_equal(json_array_size(matches), count);
    json_array_foreach (matches, index, match) {
        const struct process *check =
            process_run(ARGS("hulldown", "--replay", json_text_at(match, "replay"), "--verify"));
        assert_int_equal(check->status, 0);
        assert_lacks(check->out, "cut short");
    }
}

TEST(five_upgrades_under_load_drop_nobody_and_lose_or_repeat_no_result)
{
    const struct shardd *shardd = start_upgradable();
    struct process *load = load_start(shardd, ARGS("--rooms", "5", "--seconds", "600"));
    WAIT_UNTIL(status_of(shardd, "matches_running") == 5)

    for (int i = 0; i < 5; i++) {
        install(real_binary);
        await_more_results(shardd);
        const struct process *upgrade = shardctl(shardd, ARGS("upgrade"));
        assert_string_equal(upgrade->err, "");
        assert_contains(upgrade->out, "Upgraded to");
    }
    assert_int_equal(status_of(shardd, "pid"), shardd->process->pid);
    char target[4096] = "";
    assert_true(
        readlink(test_text("/proc/%d/exe", shardd->process->pid), target, sizeof target - 1) > 0);
    assert_lacks(target, "deleted");

    kill(load->pid, SIGINT);
    const json_t *figures = load_figures(load);
    assert_int_equal(json_int_at(figures, "rounds_saved"), count_results(shardd));
    assert_int_equal(json_int_at(figures, "rejected_datagrams"), 0);
    assert_string_equal(shardd_sql(shardd, "SELECT count(*) FROM (SELECT 1 FROM rounds GROUP BY "
                                           "match HAVING count(*) != max(round))"),
                        "0");
    verify_replays(shardd, 5);
}

static void assert_refused(const struct shardd *shardd, const char *reason)
{
    const struct process *upgrade = shardctl(shardd, ARGS("upgrade"));
    assert_int_equal(upgrade->status, 1);
    assert_contains(upgrade->err, reason);
    assert_contains(upgrade->err, "plays on");
}

TEST(a_missing_truncated_or_foreign_binary_leaves_every_match_running)
{
    const struct shardd *shardd = start_upgradable();
    struct process *load = load_start(shardd, ARGS("--rooms", "2", "--seconds", "600"));
    WAIT_UNTIL(status_of(shardd, "matches_running") == 2)

    assert_int_equal(unlink(test_path("shardd")), 0);
    assert_refused(shardd, "No such file");
    install(real_binary);
    assert_int_equal(truncate(test_path("shardd"), 100000), 0);
    assert_refused(shardd, test_path("shardd"));
    install("/bin/true");
    assert_refused(shardd, "it is not a shardd");

    install(real_binary);
    shardd_sql(shardd, "PRAGMA user_version = 2");
    assert_refused(shardd, "already exists");
    shardd_sql(shardd, "PRAGMA user_version = 4");

    await_more_results(shardd);
    kill(load->pid, SIGINT);
    load_figures(load);
    verify_replays(shardd, 2);
}

TEST(an_ssh_player_plays_through_an_upgrade_and_a_gateway_restart_and_then_sees_the_replay)
{
    struct site site = {start_upgradable()};
    site_start_gateway(&site, NULL);
    struct pty *pty = pty_start(100, 30, site_ssh(&site, "alice", ARGS("-t"), ARGS("quick")));
    WAIT_UNTIL(pty_shows(pty, "Round 2"))
    struct pty *fan = pty_start(100, 30, site_ssh(&site, "bob", ARGS("-t"), ARGS("watch")));
    WAIT_UNTIL(pty_shows(fan, "Watching Quick play 1"))
    PTY_STEP(fan, "f", "\n alice")

    kill(site.shardd->process->pid, SIGUSR2);
    process_await_error_text(site.shardd->process, "upgraded to");
    assert_int_equal(process_stop(site.gateway, SIGTERM)->status, 0);
    site_start_gateway(&site, NULL);
    int round = pty_number_after(pty, "Round ");
    WAIT_UNTIL(pty_number_after(pty, "Round ") > round + 1 &&
               pty_number_after(fan, "Round ") > round + 1)
    assert_false(pty_ever_wrote(pty, "Dialling"));

    PTY_STEP(pty, KEY_ESCAPE, "Leave the match")
    PTY_STEP(pty, "2", "Create a room")
    WAIT_UNTIL(pty_shows(fan, "has closed") && status_of(site.shardd, "matches_running") == 0)
    verify_replays(site.shardd, 1);

    PTY_STEP(pty, "r", "sea standard")
    PTY_STEP(pty, "\r", "The whole map")
    PTY_STEP(pty, " ", "paused")
    PTY_STEP(pty, KEY_RIGHT_ARROW KEY_RIGHT_ARROW KEY_RIGHT_ARROW, "the end")
    PTY_STEP(pty, KEY_ESCAPE, "Your replays")
}

/* What an admin runs beside the daemon: the console, backups, metrics, and systemd's protocols. */

#include <fcntl.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "proto/transport/address.h"
#include "shardd/common/settings.h"
#include "tests/support/pty.h"
#include "tests/support/site.h"

static struct process *log_in(const char *address)
{
    return process_run(ARGS("hulldown", address, "--name", "alice", "--check"));
}

static struct process *fetch(struct shardd *shardd, const char *path)
{
    const char *address = process_await_error_text(shardd->process, "metrics are at ");
    const char *url =
        test_text("%.*s%s", (int)(strstr(address, "/metrics") - address), address, path);
    return process_run(ARGS("curl", "--silent", "--noproxy", "*", "--fail-with-body", url));
}

static int count_prompts(struct pty *pty)
{
    int count = 0;
    for (const char *at = pty_screen(pty); (at = strstr(at + 1, "shard>")) != NULL;) {
        count++;
    }
    return count;
}

TEST(the_console_completes_remembers_and_asks_before_an_exit)
{
    const struct shardd *shardd = shardd_start(NULL);
    const char *const *command = ARGS("shardctl", "--data", shardd->data);
    struct pty *pty = pty_start(80, 24, command);
    WAIT_UNTIL(pty_shows(pty, "shard>"))
    PTY_STEP(pty, "time_p\t77\r", "\n77 ")
    WAIT_UNTIL(count_prompts(pty) == 2)
    PTY_STEP(pty, "exit\r", "Shut it down?")
    pty_type(pty, "n\r");
    WAIT_UNTIL(count_prompts(pty) == 3)
    pty_type(pty, "\x04");
    assert_int_equal(process_wait(pty->process)->status, 0);

    pty = pty_start(80, 24, command);
    WAIT_UNTIL(pty_shows(pty, "shard>"))
    PTY_STEP(pty, KEY_UP_ARROW KEY_UP_ARROW, "time_per_round 77")
    assert_contains(test_read(shardd->process->err_path), "set time_per_round 77");
}

TEST(load_cfg_applies_all_of_a_file_or_none)
{
    const struct shardd *shardd = shardd_start(NULL);
    const char *file = test_write("more.conf", "rounds = 9\nfreeze_time = 999\n");
    assert_contains(shardctl(shardd, ARGS("load_cfg", file))->err, "more.conf:2");
    assert_string_equal(shardctl(shardd, ARGS("rounds"))->out, "5\n");

    test_write("more.conf",
               "\xEF\xBB\xBF  Rounds = \"9\" # nine\r\npublic_address = a.example\r\n");
    assert_int_equal(shardctl(shardd, ARGS("load_cfg", file))->status, 0);
    assert_string_equal(shardctl(shardd, ARGS("rounds"))->out, "9\n");
    assert_string_equal(shardctl(shardd, ARGS("ip"))->out, "a.example\n");
    assert_contains(shardctl(shardd, ARGS("local_ip"))->out, "127.0.0.1\n");
}

TEST(stop_frees_the_port_start_opens_it_and_drain_exits)
{
    struct shardd *shardd = shardd_start(NULL);
    struct stat socket_file;
    assert_int_equal(stat(test_text("%s/admin.sock", shardd->data), &socket_file), 0);
    assert_int_equal(socket_file.st_mode & 0777, 0660);

    assert_int_equal(shardctl(shardd, ARGS("stop"))->status, 0);
    struct shardd *other =
        shardd_start(ARGS("--data", test_path("b"), "--listen", shardd->address));
    assert_contains(shardctl(shardd, ARGS("start"))->err, "in use");
    assert_int_equal(shardctl(other, ARGS("exit"))->status, 0);
    assert_int_equal(process_wait(other->process)->status, 0);

    assert_int_equal(shardctl(shardd, ARGS("start"))->status, 0);
    assert_int_equal(shardctl(shardd, ARGS("restart"))->status, 0);
    assert_int_equal(log_in(shardd->address)->status, 0);
    assert_int_equal(shardctl(shardd, ARGS("drain"))->status, 0);
    assert_int_equal(process_wait(shardd->process)->status, 0);
}

TEST(an_unwritable_data_folder_is_named_in_one_line)
{
    const struct process *shardd =
        process_run(ARGS("shardd", "--data", "/proc/self/fdinfo", "--listen", "127.0.0.1:0"));
    assert_int_equal(shardd->status, 1);
    assert_contains(shardd->err, "/proc/self/fdinfo");
    assert_string_equal(strchr(shardd->err, '\n'), "\n");
}

TEST(under_load_a_backup_is_whole_and_the_stats_and_metrics_agree)
{
    struct shardd *shardd = shardd_start_for_load(ARGS("--set", "metrics_listen=127.0.0.1:0"));
    struct process *load = load_start(shardd, ARGS("--rooms", "3", "--seconds", "600"));
    WAIT_UNTIL(strtol(shardd_sql(shardd, "SELECT count(*) FROM rounds"), NULL, 10) >= 3)
    assert_contains(fetch(shardd, "/metrics")->out, "\nhulldown_players 18\n");
    assert_string_equal(fetch(shardd, "/healthz")->out, "ok\n");

    const struct shardd copy = {.data = test_path("copy")};
    assert_int_equal(shardctl(shardd, ARGS("backup", test_write("copy/shard.db", "")))->status, 0);
    assert_string_equal(shardd_sql(&copy,
                                   "SELECT sum(rounds) = (SELECT count(*) FROM results),"
                                   " sum(rounds) >= 18 FROM players; PRAGMA integrity_check"),
                        "1|1\nok");
    assert_contains(shardctl(shardd, ARGS("backup", test_text("%s/shard.db", shardd->data)))->err,
                    "is not a backup");

    kill(load->pid, SIGINT);
    int64_t rounds = json_int_at(load_figures(load), "rounds_saved") / 6;
    assert_contains(fetch(shardd, "/metrics")->out,
                    test_text("\nhulldown_rounds_saved_total %d\n", (int)rounds));

    const json_t *best = json_array_get(shardctl_json(shardd, ARGS("top", "1", "rounds")), 0);
    const char *name = json_text_at(best, "name");
    const json_t *match = json_array_get(shardctl_json(shardd, ARGS("history", name)), 0);
    assert_int_equal(json_int_at(match, "rounds"), json_int_at(best, "rounds"));
    const char *id = test_text("%d", (int)json_int_at(match, "match"));
    assert_int_equal(json_array_size(shardctl_json(shardd, ARGS("match", id))),
                     6 * json_int_at(match, "rounds"));
    assert_int_equal(json_array_size(shardctl_json(shardd, ARGS("top", "5", "frags", "1999"))), 0);
    const char *year =
        shardd_sql(shardd, "SELECT strftime('%Y', min(ended), 'unixepoch') FROM rounds");
    assert_int_equal(json_array_size(shardctl_json(shardd, ARGS("top", "5", "frags", year))), 5);

    assert_int_equal(shardctl(shardd, ARGS("stop"))->status, 0);
    assert_contains(fetch(shardd, "/healthz")->out, "stopped");
}

static void close_socket(void *fd)
{
    close(*(int *)fd);
}

/* Stands in for systemd. */
static int open_notify_socket(void)
{
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    int *fd = test_alloc(sizeof *fd);
    *fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    test_defer(close_socket, fd);
    TEXT_COPY(name.sun_path, test_path("notify"));
    assert_int_equal(bind(*fd, (struct sockaddr *)&name, sizeof name), 0);
    return *fd;
}

/* Reads all that waits. */
static bool has_heard(int fd, const char *word)
{
    bool heard = false;
    char text[256];
    for (ssize_t size; (size = recv(fd, text, sizeof text, 0)) > 0;) {
        heard |= memmem(text, (size_t)size, word, strlen(word)) != NULL;
    }
    return heard;
}

TEST(the_watchdog_is_not_fed_while_a_match_thread_is_stuck)
{
    int systemd = open_notify_socket();
    setenv("NOTIFY_SOCKET", test_path("notify"), 1);
    setenv("WATCHDOG_USEC", "400000", 1);
    struct shardd *shardd = shardd_start_for_load(ARGS("--set", "metrics_listen=127.0.0.1:0"));
    unsetenv("NOTIFY_SOCKET");
    unsetenv("WATCHDOG_USEC");
    WAIT_UNTIL(has_heard(systemd, "READY=1"))
    load_start(shardd, ARGS("--rooms", "1", "--seconds", "600"));
    WAIT_UNTIL(has_heard(systemd, "WATCHDOG=1") &&
               strcmp(shardd_sql(shardd, "SELECT count(*) FROM rounds"), "0") != 0)

    pid_t thread = process_find_thread(shardd->process, "match-");
    if (ptrace(PTRACE_SEIZE, thread, NULL, NULL) != 0) {
        skip(); /* this host forbids it */
    }
    ptrace(PTRACE_INTERRUPT, thread, NULL, NULL);
    waitpid(thread, NULL, __WALL);
    WAIT_UNTIL((has_heard(systemd, ""), strstr(test_read(shardd->process->err_path), "is stuck")))
    has_heard(systemd, "");

    bool was_fed = false;
    for (int64_t until_ms = clock_now_ms() + 600; process_pause(until_ms);) {
        was_fed |= has_heard(systemd, "WATCHDOG=1");
    }
    const char *health = fetch(shardd, "/healthz")->out;
    ptrace(PTRACE_DETACH, thread, NULL, NULL);
    assert_false(was_fed);
    assert_contains(health, "is stuck");
    WAIT_UNTIL(has_heard(systemd, "WATCHDOG=1"))
}

/* As systemd does: the socket is descriptor 3, and the environment names the process. */
static struct process *activate(int type, const char *const *command, int *port)
{
    struct error error;
    int fd = address_bind(&(struct address){.ip = {[10] = 0xFF, 0xFF, 127, 0, 0, 1}}, type, &error);
    assert_true(fd >= 0 && fcntl(fd, F_SETFD, 0) == 0 &&
                (type == SOCK_DGRAM || listen(fd, 8) == 0));
    *port = address_of_socket(fd).port;

    const char *script = test_text("LISTEN_PID=$$ LISTEN_FDS=1 exec \"$@\" 3<&%d", fd);
    struct process *process = process_start(args_join(ARGS("bash", "-c", script, "bash"), command));
    close(fd);
    return process;
}

TEST(both_daemons_take_their_sockets_from_systemd)
{
    int port;
    struct shardd shardd = {.data = test_path("shard")};
    shardd.process = activate(SOCK_DGRAM, ARGS(BIN_DIR "/shardd", "--data", shardd.data), &port);
    shardd.address = test_text("127.0.0.1:%d", port);
    assert_int_equal(log_in(shardd.address)->status, 0);
    assert_contains(shardctl(&shardd, ARGS("port", "1"))->err, "systemd holds the port");

    struct site site = {&shardd};
    const char *gateway = BIN_DIR "/hulldown-sshd";
    site.gateway = activate(
        SOCK_STREAM,
        ARGS(gateway, "--server", shardd.address, "--gateway-key", test_path("shard/gateway.key")),
        &port);
    site.port = test_text("%d", port);
    assert_contains(process_run(site_ssh(&site, "bob", NULL, ARGS("top")))->out, "alice");
}

TEST(the_example_settings_are_all_the_settings_at_their_defaults)
{
    const char *example = test_read(SOURCE_DIR "/ops/shard.conf");
    for (int i = 0; i < settings_table.count; i++) {
        const struct setting *row = &settings_table.rows[i];
        assert_contains(example, test_text("\n#%s =%s%s\n", row->key,
                                           row->fallback[0] != '\0' ? " " : "", row->fallback));
    }
}

static const char *man_page(const char *file)
{
    char *text = test_read(test_text(SOURCE_DIR "/ops/man/%s", file));
    for (char *escape; (escape = strstr(text, "\\-")) != NULL;) {
        memmove(escape, escape + 1, strlen(escape));
    }
    return text;
}

TEST(the_man_pages_name_every_flag_and_command)
{
    static const char *const pages[] = {"shardd.8",        "shardctl.1",      "hulldown.6",
                                        "hulldown-sshd.8", "hulldown-load.1", "hulldown-web.8"};
    for (int i = 0; i < COUNT_OF(pages); i++) {
        const char *program = test_text("%.*s", (int)strcspn(pages[i], "."), pages[i]);
        const char *help = process_run(ARGS(program, "--help"))->out;
        for (const char *flag = help; (flag = strstr(flag + 1, "--")) != NULL;) {
            int length = (int)strspn(flag, "-abcdefghijklmnopqrstuvwxyz");
            assert_contains(man_page(pages[i]), test_text("%.*s", length, flag));
        }
    }

    size_t index;
    const json_t *command;
    const json_t *commands = test_json(process_run(ARGS("shardctl", "--json", "help"))->out);
    json_array_foreach (commands, index, command) {
        assert_contains(man_page("shardctl.1"), json_text_at(command, "command"));
        assert_contains(test_read(SOURCE_DIR "/docs/admin.md"),
                        test_text("shardctl %s", json_text_at(command, "command")));
    }
}

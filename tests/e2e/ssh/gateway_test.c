/* The gateway's processes, a load balancer in front, and players who share a worker. */
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "tests/support/pty.h"
#include "tests/support/site.h"

#define WITH_METRICS "--metrics-listen", "127.0.0.1:0"

static struct pty *enter_room(const struct site *site, const char *name, const char *const *flags)
{
    return pty_start(80, 24,
                     site_ssh(site, name, args_join(ARGS("-t"), flags), ARGS("room", name)));
}

static struct pty *start_match(const struct site *site, const char *name, const char *const *flags)
{
    struct pty *pty = enter_room(site, name, flags);
    WAIT_UNTIL(pty_shows(pty, "Players 1/6"))
    PTY_STEP(pty, "s", "Heading")
    return pty;
}

static void assert_steers(struct pty *pty)
{
    int heading = pty_number_after(pty, "Heading ");
    pty_type(pty, KEY_LEFT_ARROW);
    WAIT_UNTIL(pty_number_after(pty, "Heading ") != heading)
}

static long metric(const struct site *site, const char *name)
{
    const char *address = process_await_error_text(site->gateway, "metrics are at ");
    const char *url = test_text("%.*s", (int)strcspn(address, "\n"), address);
    const char *page = process_run(ARGS("curl", "--silent", "--noproxy", "*", url))->out;
    const char *label = test_text("\nhulldown_gateway_%s ", name);
    assert_contains(page, label);
    return strtol(strstr(page, label) + strlen(label), NULL, 10);
}

TEST(a_worker_that_dies_takes_only_its_own_players_whose_seats_are_held)
{
    struct site *site = site_start(NULL, ARGS("--workers", "2", WITH_METRICS));
    const char *const *key = ARGS("-i", site_new_key("key", "ed25519"));
    struct pty *alice = start_match(site, "alice", key);
    struct pty *bob = start_match(site, "bob", NULL);
    PTY_STEP(alice, KEY_LEFT_ARROW, "Heading 083")

    kill(process_first_child(site->gateway->pid), SIGKILL);
    process_wait(alice->process);
    assert_steers(bob);
    process_await_error_text(site->gateway, "has died (Killed)");
    WAIT_UNTIL(metric(site, "workers") == 2 && metric(site, "worker_losses_total") == 1)
    assert_int_equal(metric(site, "connections{state=\"logged_in\"}"), 1);

    alice = enter_room(site, "alice", key);
    WAIT_UNTIL(pty_shows(alice, "Heading 083"))
}

TEST(a_stuck_worker_is_replaced)
{
    struct site *site = site_start(NULL, ARGS("--workers", "1", WITH_METRICS));
    kill(process_first_child(site->gateway->pid), SIGSTOP);
    process_await_error_text(site->gateway, "is stuck");
    WAIT_UNTIL(metric(site, "worker_losses_total") == 1 && metric(site, "workers") == 1)
    start_match(site, "alice", NULL);
}

TEST(a_worker_that_loses_its_lookups_keeps_its_players_and_gets_no_more)
{
    struct site *site = site_start(NULL, ARGS("--workers", "1", WITH_METRICS));
    struct pty *alice = start_match(site, "alice", NULL);
    kill(process_first_child(process_first_child(site->gateway->pid)), SIGKILL);
    WAIT_UNTIL(metric(site, "worker_losses_total") == 1 && metric(site, "workers") == 1)

    struct pty *bob =
        pty_start(80, 24, args_join(ARGS("TERM=linux"), site_ssh(site, "bob", ARGS("-t"), NULL)));
    WAIT_UNTIL(pty_shows(bob, "Online: 2"))
    assert_steers(alice);
}

static bool is_running(pid_t pid)
{
    const char *status = process_run(ARGS("cat", test_text("/proc/%d/status", (int)pid)))->out;
    return status[0] != '\0' && strstr(status, "(zombie)") == NULL;
}

TEST(players_outlast_a_restart_and_their_worker_ends_with_the_last_of_them)
{
    struct site *site = site_start(NULL, ARGS("--workers", "1"));
    struct pty *alice = start_match(site, "alice", NULL);
    pid_t worker = process_first_child(site->gateway->pid);
    assert_int_equal(process_stop(site->gateway, SIGTERM)->status, 0);

    site_start_gateway(site, ARGS("--listen", test_text("127.0.0.1:%s", site->port)));
    start_match(site, "bob", NULL);
    assert_steers(alice);
    pty_type(alice, "\x03");
    assert_int_equal(process_wait(alice->process)->status, 0);
    WAIT_UNTIL(!is_running(worker))
}

/* `header` is as printf takes it. */
static const char *const *through_proxy(const struct site *site, const char *header)
{
    const char *script =
        test_write("proxy", test_text("exec 3<>/dev/tcp/127.0.0.1/%s\nprintf '%s' >&3\n"
                                      "cat <&3 &\nexec >&-\ncat >&3\nkill $! 2>/dev/null\n",
                                      site->port, header));
    return args_join(ARGS("-o", test_text("ProxyCommand=bash %s", script)), NULL);
}

TEST(behind_a_named_proxy_limits_and_bans_see_the_players_own_address)
{
    static const char text[] = "PROXY TCP4 192.0.2.7 192.0.2.1 40000 22\\r\\n";
    static const char binary[] = "\\r\\n\\r\\n\\x00\\r\\nQUIT\\n\\x21\\x11\\x00\\x0c"
                                 "\\xc0\\x00\\x02\\x08\\xc0\\x00\\x02\\x01\\x9c\\x40\\x00\\x16";

    struct site *site = site_start(NULL, ARGS("--proxy-from", "10.0.0.0/8", "--proxy-from",
                                              "127.0.0.1", "--max-per-address", "1", WITH_METRICS));
    start_match(site, "alice", through_proxy(site, text));
    assert_string_equal(
        json_text_at(json_array_get(shardctl_json(site->shardd, ARGS("players")), 0), "address"),
        "192.0.2.7");
    assert_contains(process_run(site_ssh(site, "bob", through_proxy(site, text), ARGS("top")))->err,
                    "too many players from your address");
    assert_contains(
        process_run(site_ssh(site, "bob", through_proxy(site, binary), ARGS("help")))->out,
        "-p 22 ");

    /* Until the gateway has seen bob go, his address is full. */
    WAIT_UNTIL(metric(site, "connections{state=\"logging_in\"}") == 0 &&
               metric(site, "connections{state=\"logged_in\"}") == 1)
    assert_int_equal(shardctl(site->shardd, ARGS("ban", "192.0.2.8"))->status, 0);
    assert_contains(
        process_run(site_ssh(site, "bob", through_proxy(site, binary), ARGS("top")))->err,
        "banned");

    assert_int_not_equal(process_run(site_ssh(site, "eve", NULL, ARGS("help")))->status, 0);
    process_await_error_text(site->gateway, "sent no valid PROXY header");
    assert_int_equal(metric(site, "refusals_total{reason=\"proxy_header\"}"), 1);
    assert_int_equal(metric(site, "refusals_total{reason=\"full\"}"), 1);
}

TEST(from_anywhere_else_a_proxy_header_is_not_believed)
{
    struct site *site = site_start(NULL, ARGS("--proxy-from", "10.0.0.0/8"));
    const char *const *forged = through_proxy(site, "PROXY TCP4 192.0.2.7 192.0.2.1 1 22\\r\\n");
    assert_lacks(process_run(site_ssh(site, "eve", forged, ARGS("help")))->out, "-p 22 ");
    start_match(site, "alice", NULL);
    assert_lacks(test_read(site->gateway->err_path), "192.0.2.7");
}

TEST(a_stalled_link_a_huge_window_and_a_flood_of_text_leave_the_others_playing)
{
    struct site *site = site_start(NULL, ARGS("--workers", "1", WITH_METRICS));
    struct pty *alice = start_match(site, "alice", NULL);
    struct pty *sleeper = start_match(site, "sleeper", NULL);
    kill(sleeper->process->pid, SIGSTOP);
    WAIT_UNTIL(metric(site, "frames_skipped_total") > 10)

    /* This one asks for a terminal of the largest size, and types without end. */
    const char *const *ssh = site_ssh(site, "flood", ARGS("-tt"), ARGS("room", "flood"));
    const char *line = "";
    for (; *ssh != NULL; ssh++) {
        line = test_text("%s '%s'", line, *ssh);
    }
    struct pty *giant = start_match(site, "giant", NULL);
    ioctl(giant->fd, TIOCSWINSZ, &(struct winsize){.ws_row = 65535, .ws_col = 65535});
    process_start(ARGS("TERM=xterm", "sh", "-c",
                       test_text("yes 'lorem ipsum' | tr -d '\\n' | head -c 20000000 | %s", line)));
    WAIT_UNTIL(metric(site, "games") == 4)

    for (int i = 0; i < 5; i++) {
        assert_steers(alice);
    }
    kill(sleeper->process->pid, SIGCONT);
    assert_steers(sleeper);
    assert_int_equal(metric(site, "worker_losses_total"), 0);
}

TEST(a_client_that_takes_only_tiny_packets_cant_hold_its_worker)
{
    struct site *site = site_start(NULL, ARGS("--workers", "1", WITH_METRICS));
    struct pty *alice = start_match(site, "alice", NULL);
    const char *const *client =
        ARGS("/usr/bin/python3", (SOURCE_DIR "/tests/support/tiny_packets.py"), site->port);
    for (int size = 9; size <= 11; size++) {
        process_run(args_join(client, ARGS(test_text("%d", size))));
    }

    assert_contains(process_run(args_join(client, ARGS("64")))->out, "room NAME");
    assert_steers(alice);
    assert_int_equal(metric(site, "worker_losses_total"), 0);
}

static long shard_bytes_sent(const struct site *site)
{
    const char *address = process_await_error_text(site->shardd->process, "metrics are at ");
    const char *url = test_text("%.*s", (int)strcspn(address, "\n"), address);
    const char *label = "hulldown_traffic_bytes_total{direction=\"out\"} ";
    const char *page = process_run(ARGS("curl", "--silent", "--noproxy", "*", url))->out;
    assert_contains(page, label);
    return strtol(strstr(page, label) + strlen(label), NULL, 10);
}

static void pad_asset(const char *name, int lines)
{
    FILE *file = fopen(test_path(name), "a");
    for (int i = 0; i < lines; i++) {
        fprintf(file, "; %0997d\n", i);
    }
    fclose(file);
}

TEST(a_worker_fetches_the_shards_assets_once_for_all_its_players)
{
    enum {
        PADDING_LINES = 200,
        PADDING_BYTES = 1000 * PADDING_LINES,
        PLAYERS = 4
    };

    const char *assets = test_copy_assets("assets");
    pad_asset("assets/weapons/mine.ini", PADDING_LINES);
    struct site *site = site_start(ARGS("--assets", assets, "--set", "metrics_listen=127.0.0.1:0"),
                                   ARGS("--workers", "1"));
    long sent = shard_bytes_sent(site);
    assert_true(sent > PADDING_BYTES);

    struct pty *ptys[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        ptys[i] = pty_start(80, 24, site_ssh(site, test_text("p%d", i), ARGS("-t"), NULL));
        WAIT_UNTIL(pty_shows(ptys[i], "Online: "))
    }
    assert_between(shard_bytes_sent(site) - sent, 0, PADDING_BYTES / 2.0);

    sent = shard_bytes_sent(site);
    pad_asset("assets/weapons/mine.ini", 1);
    assert_int_equal(shardctl(site->shardd, ARGS("reload"))->status, 0);
    WAIT_UNTIL(shard_bytes_sent(site) - sent > PADDING_BYTES)
    for (int i = 0; i < PLAYERS; i++) {
        WAIT_UNTIL(json_int_at(shardctl_json(site->shardd, ARGS("status")), "players") == PLAYERS)
        PTY_STEP(ptys[i], "l", "Ratings move")
    }
    assert_between(shard_bytes_sent(site) - sent, PADDING_BYTES, 2 * PADDING_BYTES);
}

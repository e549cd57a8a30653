/* The gateway, with real SSH clients. */
#include <arpa/inet.h>
#include <signal.h>
#include <unistd.h>

#include "tests/support/pty.h"
#include "tests/support/site.h"

static struct pty *play(const struct site *site, const char *name, const char *const *flags,
                        const char *const *command)
{
    return pty_start(80, 24, site_ssh(site, name, args_join(ARGS("-t"), flags), command));
}

static void quit(struct pty *pty)
{
    pty_type(pty, "\x03");
    process_wait(pty->process);
}

static const char *code_after(struct pty *pty, const char *label)
{
    WAIT_UNTIL(pty_shows(pty, label))
    return test_text("%.11s", strstr(pty_screen(pty), label) + strlen(label));
}

static int64_t status_of(const struct site *site, const char *key)
{
    return json_int_at(shardctl_json(site->shardd, ARGS("status")), key);
}

TEST(a_key_claims_its_name_and_a_wrong_key_is_told_why_and_what_to_type)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *alice = play(site, "alice", ARGS("-i", site_new_key("own", "ed25519")), NULL);
    WAIT_UNTIL(pty_shows(alice, "Brawl"))
    assert_lacks(pty_screen(alice), "Guest");
    quit(alice);
    assert_int_equal(alice->process->status, 0);
    WAIT_UNTIL(!pty_shows(alice, "Brawl"))
    assert_string_equal(shardd_sql(site->shardd, "SELECT kind FROM player_keys"), "ssh");

    struct pty *other = play(site, "Alice", ARGS("-i", site_new_key("other", "ecdsa")), NULL);
    WAIT_UNTIL(pty_shows(other, "claimed by another key") && pty_shows(other, "N Another name"))
    PTY_STEP(other, "n", "Your name")
    PTY_STEP(other, "2\r", "Brawl")
    assert_string_equal(shardd_sql(site->shardd, "SELECT count(DISTINCT player) FROM player_keys"),
                        "2");
}

TEST(of_several_keys_the_one_that_owns_the_name_gets_in)
{
    struct site *site = site_start(NULL, NULL);
    const char *own = site_new_key("own", "rsa");
    struct pty *first = play(site, "alice", ARGS("-i", own), NULL);
    WAIT_UNTIL(pty_shows(first, "Brawl"))

    struct pty *second = play(
        site, "alice",
        ARGS("-i", site_new_key("a", "ed25519"), "-i", site_new_key("b", "ed25519"), "-i", own),
        NULL);
    WAIT_UNTIL(pty_shows(second, "Brawl") && pty_shows(first, "logged in somewhere else"))
}

TEST(a_guest_sees_no_prompt_and_only_their_code_lets_a_key_claim_the_name)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *guest = play(site, "Zoë", NULL, NULL);
    const char *code = code_after(guest, "Guest code ");
    struct pty *rival = play(site, "zoë", NULL, NULL);
    WAIT_UNTIL(pty_shows(rival, "in use right now"))
    quit(guest);
    WAIT_UNTIL(pty_shows(guest, test_text("keep this code: %s", code)))

    struct pty *holder = play(site, "zoë", ARGS("-i", site_new_key("key", "ed25519")), NULL);
    WAIT_UNTIL(pty_shows(holder, "This name is unclaimed"))
    PTY_STEP(holder, "k", "Link code")
    pty_type(holder, test_text("%s\r", code));
    WAIT_UNTIL(pty_shows(holder, "Brawl") && !pty_shows(holder, "unclaimed"))
    PTY_STEP(rival, "\r", "claimed by another key")
}

TEST(a_code_links_a_native_key_and_an_ssh_key_to_one_name)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *native =
        pty_start(80, 24, ARGS("hulldown", site->shardd->address, "--name", "alice"));
    WAIT_UNTIL(pty_shows(native, "Brawl"))
    pty_type(native, "k");
    const char *code = code_after(native, "Your code is ");

    struct pty *remote = play(site, "alice", ARGS("-i", site_new_key("key", "ed25519")), NULL);
    WAIT_UNTIL(pty_shows(remote, "C Enter a code"))
    PTY_STEP(remote, "c", "Link code")
    PTY_STEP(remote, test_text("%s\r", code), "Brawl")
    assert_string_equal(shardd_sql(site->shardd, "SELECT group_concat(kind) FROM player_keys"),
                        "native,ssh");
}

TEST(an_invalid_user_name_leads_to_a_prompt_and_never_to_the_main_menu)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *pty = play(site, "../a%s", NULL, NULL);
    WAIT_UNTIL(pty_shows(pty, "That name is not valid"))
    PTY_STEP(pty, "n", "Your name")
    PTY_STEP(pty,
             "\x15"
             "bob\r",
             "Brawl")
    PTY_STEP(pty, "o", "Colours")
    assert_lacks(pty_screen(pty), "Home shard");
    PTY_STEP(pty, KEY_ESCAPE, "Brawl")
    pty_type(pty, "\x03");
    assert_int_equal(process_wait(pty->process)->status, 0);
    assert_false(pty_ever_wrote(pty, "Practice"));
}

TEST(an_ssh_player_and_a_native_player_play_one_match_together)
{
    struct site *site = site_start(ARGS("--set", "rounds=1", "--set", "time_per_round=2"), NULL);
    struct pty *remote = play(site, "alice", NULL, ARGS("room", "the deep end"));
    WAIT_UNTIL(pty_shows(remote, "Players 1/6"))
    struct pty *native = pty_start(
        80, 24, ARGS("hulldown", site->shardd->address, "--name", "bob", "--room", "The Deep End"));
    WAIT_UNTIL(pty_shows(native, "Players 2/6"))
    pty_type(native, "r");
    WAIT_UNTIL(pty_shows(remote, "✓ ready"))
    PTY_STEP(remote, "s", "Heading")
    pty_type(remote, "\rover ssh\r");
    WAIT_UNTIL(pty_shows(native, "alice: over ssh"))
    WAIT_UNTIL(pty_shows(remote, "Saved.") && pty_shows(native, "Saved."))
    assert_string_equal(shardd_sql(site->shardd, "SELECT sum(wins), count(DISTINCT match) FROM "
                                                 "player_stats, (SELECT match FROM rounds)"),
                        "2|1");
}

TEST(the_commands_print_text_or_json_and_register_and_displace_nobody)
{
    struct site *site = site_start(NULL, NULL);
    const char *key = site_new_key("key", "ed25519");
    struct pty *alice = play(site, "alice", ARGS("-i", key), ARGS("room", "den"));
    WAIT_UNTIL(pty_shows(alice, "Players 1/6"))

    assert_string_equal(json_text_at(test_json(process_run(site_ssh(site, "alice", ARGS("-i", key),
                                                                    ARGS("stats", "--json")))
                                                   ->out),
                                     "name"),
                        "alice");
    assert_contains(
        process_run(site_ssh(site, "nobody", ARGS("-i", key), ARGS("stats", "ALICE")))->out,
        "frags   0\n");
    assert_int_equal(json_array_size(test_json(
                         process_run(site_ssh(site, "nobody", NULL, ARGS("top", "--json")))->out)),
                     1);
    assert_contains(
        process_run(site_ssh(site, "nobody", NULL, ARGS("top", "5", "programs", "--json")))->out,
        "[]");
    assert_contains(process_run(site_ssh(site, "nobody", NULL, ARGS("rooms")))->out,
                    "den   alice  standard");
    assert_contains(process_run(site_ssh(site, "nobody", NULL, ARGS("help")))->out, "room NAME");
    assert_true(json_is_array(
        test_json(process_run(site_ssh(site, "nobody", NULL, ARGS("help", "--json")))->out)));
    assert_int_equal(process_run(site_ssh(site, "nobody", NULL, ARGS("top", "0")))->status, 2);

    const struct process *unknown = process_run(site_ssh(site, "nobody", NULL, ARGS("stats")));
    assert_int_equal(unknown->status, 1);
    assert_contains(unknown->err, "No player is named 'nobody'");
    assert_string_equal(shardd_sql(site->shardd, "SELECT count(*) FROM players"), "1");
    assert_contains(pty_screen(alice), "Players 1/6");
}

TEST(rooms_lists_running_matches_too_when_asked_for_all)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *alice = play(site, "alice", NULL, ARGS("room", "busy"));
    struct pty *bob = play(site, "bob", NULL, ARGS("room", "den"));
    WAIT_UNTIL(pty_shows(alice, "Players 1/6") && pty_shows(bob, "Players 1/6"))
    PTY_STEP(alice, "s", "Heading")

    const json_t *all =
        test_json(process_run(site_ssh(site, "eve", NULL, ARGS("rooms", "--all", "--json")))->out);
    assert_int_equal(json_array_size(all), 2);
    assert_string_equal(json_text_at(json_array_get(all, 0), "state"), "open");
    assert_string_equal(json_text_at(json_array_get(all, 1), "state"), "running");
    assert_string_equal(json_text_at(json_array_get(all, 1), "name"), "busy");
    assert_lacks(process_run(site_ssh(site, "eve", NULL, ARGS("rooms")))->out, "busy");
    assert_int_equal(process_run(site_ssh(site, "eve", NULL, ARGS("rooms", "--al")))->status, 2);
}

TEST(without_a_usable_terminal_there_is_plain_help)
{
    struct site *site = site_start(NULL, NULL);
    assert_contains(process_run(site_ssh(site, "alice", ARGS("-T"), NULL))->out,
                    test_text("ssh -t -p %s", site->port));
    assert_int_equal(process_run(site_ssh(site, "alice", NULL, ARGS("quick")))->status, 2);

    struct pty *dumb =
        pty_start(120, 24, args_join(ARGS("TERM=dumb"), site_ssh(site, "alice", NULL, NULL)));
    WAIT_UNTIL(pty_shows(dumb, "TERM=xterm-256color"))
    assert_false(pty_ever_wrote(dumb, "\x1b"));
    assert_string_equal(shardd_sql(site->shardd, "SELECT count(*) FROM players"), "0");
}

TEST(there_is_no_shell_forwarding_or_sftp)
{
    struct site *site = site_start(NULL, NULL);
    const struct process *shell =
        process_run(site_ssh(site, "alice", NULL, ARGS("echo $((6 * 7))")));
    assert_int_equal(shell->status, 2);
    assert_contains(shell->err, "There is no shell here");
    assert_string_equal(shell->out, "");

    assert_contains(process_run(site_ssh(site, "alice", ARGS("-s"), ARGS("sftp")))->err,
                    "subsystem request failed");
    assert_contains(process_run(site_ssh(site, "alice",
                                         ARGS("-W", test_text("127.0.0.1:%s", site->port)), NULL))
                        ->err,
                    "open failed");
    assert_contains(process_run(site_ssh(site, "alice",
                                         ARGS("-o", "ExitOnForwardFailure=yes", "-R",
                                              test_text("0:127.0.0.1:%s", site->port)),
                                         ARGS("help")))
                        ->err,
                    "forwarding failed");
}

TEST(odd_terminals_and_variables_are_only_data_to_a_confined_worker)
{
    struct site *site = site_start(NULL, ARGS("--workers", "1"));
    struct pty *pty = pty_start(
        0, 0,
        args_join(ARGS("TERM=../../tmp/x"),
                  site_ssh(site, "alice",
                           ARGS("-t", "-o", "SetEnv=LD_PRELOAD=/x LANG=xx_YY.utf8 NO_COLOR=/y"),
                           ARGS("room", "--assets /"))));
    WAIT_UNTIL(pty_shows(pty, "--assets /") && pty_shows(pty, "? Help") && pty_shows(pty, "╭"))
    assert_false(pty_ever_wrote(pty, "38;5;"));

    const char *worker =
        test_read(test_text("/proc/%d/status", (int)process_first_child(site->gateway->pid)));
    assert_lacks(worker, "Uid:\t0");
    assert_contains(worker, "NoNewPrivs:\t1");
    assert_lacks(test_read(test_text("/proc/%d/status", (int)site->gateway->pid)), "Uid:\t0");
}

TEST(a_resize_reaches_the_game)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *pty = play(site, "alice", NULL, ARGS("quick"));
    WAIT_UNTIL(pty_shows(pty, "Round 1/5"))
    pty_resize(pty, 50, 12);
    WAIT_UNTIL(pty_shows(pty, "this is 50"))
    pty_resize(pty, 150, 45);
    WAIT_UNTIL(pty_shows(pty, "/5  Hunt"))
}

TEST(options_follow_a_player_from_login_to_login)
{
    struct site *site = site_start(NULL, NULL);
    const char *key = site_new_key("key", "ed25519");
    struct pty *pty = play(site, "alice", ARGS("-i", key), NULL);
    WAIT_UNTIL(pty_shows(pty, "╭─ Rooms"))
    PTY_STEP(pty, "o", "Characters")
    PTY_STEP(pty, KEY_DOWN_ARROW KEY_LEFT_ARROW, "< ascii >")
    PTY_STEP(pty, KEY_UP_ARROW KEY_UP_ARROW "\r", "Faster")
    PTY_STEP(pty, "\rw", "  W ")
    WAIT_UNTIL(strstr(shardd_sql(site->shardd, "SELECT options FROM players"), "faster = w") !=
               NULL)
    quit(pty);

    pty = play(site, "alice", ARGS("-i", key), ARGS("room", "den"));
    WAIT_UNTIL(pty_shows(pty, "+- Players 1/6"))
    PTY_STEP(pty, "s", "Heading")
    pty_type(pty, "w");
    WAIT_UNTIL(pty_number_after(pty, "Speed ") == 30)
}

TEST(the_same_command_puts_a_dropped_player_back_in_their_seat)
{
    struct site *site = site_start(NULL, NULL);
    const char *const *const keys[] = {ARGS("-i", site_new_key("key", "ed25519")), NULL, NULL};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const char *name = test_text("p%d", i);
        struct pty *pty = play(site, name, keys[i], ARGS("room", name));
        WAIT_UNTIL(pty_shows(pty, "Players 1/6"))
        PTY_STEP(pty, "s", "Heading")
        PTY_STEP(pty, KEY_LEFT_ARROW, "Heading 083")

        /* The last one's link dies without a word, and the gateway still thinks that it is there.
         */
        kill(pty->process->pid, i < 2 ? SIGKILL : SIGSTOP);
        pty = play(site, name, keys[i], ARGS("room", name));
        while (!pty_shows(pty, "Heading 083")) {
            WAIT_UNTIL(pty_shows(pty, "Heading 083") || pty_shows(pty, "in use right now"))
            if (!pty_shows(pty, "Heading 083")) {
                pty_type(pty, "\r");
                pty_read_all(500);
            }
        }
    }
    assert_int_equal(status_of(site, "rooms"), 3);
}

TEST(plink_and_dbclient_log_in_and_play)
{
    struct site *site = site_start(NULL, NULL);
    const char *fingerprint = process_await_error_text(site->gateway, "the host key is ");
    struct pty *ptys[] = {
        pty_start(80, 24,
                  ARGS("plink", "-ssh", "-t", "-no-antispoof", "-noagent", "-hostkey",
                       test_text("%.50s", fingerprint), "-P", site->port, "putty@127.0.0.1", "room",
                       "a")),
        pty_start(80, 24,
                  ARGS("SSH_AUTH_SOCK=", "dbclient", "-t", "-y", "-y", "-p", site->port,
                       "bear@127.0.0.1", "room", "b")),
    };
    for (int i = 0; i < COUNT_OF(ptys); i++) {
        WAIT_UNTIL(pty_shows(ptys[i], "Players 1/6"))
        PTY_STEP(ptys[i], "s", "Heading")
        PTY_STEP(ptys[i], KEY_LEFT_ARROW, "Heading 083")
        quit(ptys[i]);
        assert_int_equal(ptys[i]->process->status, 0);
    }
}

TEST(the_shards_limits_see_each_players_own_address)
{
    struct site *site = site_start(ARGS("--set", "max_per_address=1"), NULL);
    struct pty *first = play(site, "a", ARGS("-b", "127.0.0.5"), NULL);
    WAIT_UNTIL(pty_shows(first, "Brawl"))
    struct pty *second = play(site, "b", ARGS("-b", "127.0.0.6"), NULL);
    struct pty *third = play(site, "c", ARGS("-b", "127.0.0.5"), NULL);
    WAIT_UNTIL(pty_shows(second, "Brawl") && pty_shows(third, "from your address"))
    assert_string_equal(
        json_text_at(json_array_get(shardctl_json(site->shardd, ARGS("players")), 0), "address"),
        "127.0.0.5");
}

/* Connects and says nothing. Returns what the gateway says first. */
static const char *loiter(const struct site *site, int *fd)
{
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)strtol(site->port, NULL, 10)),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    char *line = test_alloc(256);
    *fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(*fd, (struct sockaddr *)&to, sizeof to), 0);
    assert_true(read(*fd, line, 255) > 0);
    return line;
}

static bool has_hung_up(int fd)
{
    char bytes[4096];
    return recv(fd, bytes, sizeof bytes, MSG_DONTWAIT) == 0;
}

TEST(logins_have_a_deadline_and_caps_before_and_after)
{
    struct site *site = site_start(
        NULL, ARGS("--login-seconds", "5", "--max-per-address", "2", "--max-players", "1"));
    struct pty *player = play(site, "alice", NULL, NULL);
    WAIT_UNTIL(pty_shows(player, "Brawl"))
    assert_contains(process_run(site_ssh(site, "bob", ARGS("-b", "127.0.0.9"), ARGS("top")))->err,
                    "gateway is full");

    int fds[3];
    assert_contains(loiter(site, &fds[0]), "SSH-2.0");
    assert_contains(loiter(site, &fds[1]), "SSH-2.0");
    assert_contains(loiter(site, &fds[2]), "too many connections");
    for (int i = 0; i < COUNT_OF(fds); i++) {
        WAIT_UNTIL(has_hung_up(fds[i]))
        close(fds[i]);
    }
    PTY_STEP(player, "l", "Ratings move")
}

TEST(stopping_the_gateway_restores_terminals_and_its_host_key_is_kept)
{
    struct site *site = site_start(NULL, NULL);
    const char *fingerprint =
        test_text("%.50s", process_await_error_text(site->gateway, "the host key is "));
    struct pty *pty = play(site, "alice", NULL, ARGS("quick"));
    WAIT_UNTIL(pty_shows(pty, "Round 1/5"))
    assert_int_equal(process_stop(site->gateway, SIGINT)->status, 0);
    WAIT_UNTIL(pty_ever_wrote(pty, "\x1b[<u") && !pty_shows(pty, "Round") &&
               status_of(site, "seats_held") == 1)

    site_start_gateway(site, NULL);
    assert_contains(process_await_error_text(site->gateway, "the host key is "), fingerprint);
    assert_contains(process_run(ARGS("ssh-keygen", "-l", "-f",
                                     test_path("data/hulldown/sshd/ssh_host_ed25519_key")))
                        ->out,
                    "(ED25519)");
}

TEST(the_holder_of_a_names_key_can_export_and_erase_it)
{
    struct site *site = site_start(ARGS("--set", "operator_contact=ops@example.org"), NULL);
    const char *const *key = ARGS("-i", site_new_key("own", "ed25519"));
    struct pty *alice = play(site, "alice", key, NULL);
    WAIT_UNTIL(pty_shows(alice, "Brawl"))
    PTY_STEP(alice, "p", "ops@example.org")

    assert_int_equal(process_run(site_ssh(site, "alice", NULL, ARGS("export")))->status, 1);
    const json_t *dossier =
        test_json(process_run(site_ssh(site, "alice", key, ARGS("export", "--json")))->out);
    assert_true(json_equal(dossier, shardctl_json(site->shardd, ARGS("export", "alice"))));

    assert_int_equal(process_run(site_ssh(site, "alice", key, ARGS("forget", "bob")))->status, 1);
    assert_int_equal(process_run(site_ssh(site, "alice", key, ARGS("forget", "alice")))->status, 0);
    WAIT_UNTIL(pty_shows(alice, "has been erased"))
    assert_int_equal(shardctl(site->shardd, ARGS("stats", "alice"))->status, 1);
}

/* What the gateway offers to SSH clients, how long it keeps them, and how much it takes from them.
 */
#include <arpa/inet.h>
#include <signal.h>
#include <unistd.h>

#include "tests/support/pty.h"
#include "tests/support/site.h"

static int count_in(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

static struct pty *enter(const struct site *site, const char *name, const char *const *flags)
{
    struct pty *pty = pty_start(80, 24, site_ssh(site, name, args_join(ARGS("-t"), flags), NULL));
    WAIT_UNTIL(pty_shows(pty, "Brawl"))
    return pty;
}

static const struct process *ask_help(const struct site *site, const char *const *flags)
{
    return process_run(site_ssh(site, "alice", flags, ARGS("help")));
}

TEST(keepalives_keep_coming_to_a_still_screen_and_only_a_silent_peer_is_dropped)
{
    struct site *site = site_start(NULL, ARGS("--silence-seconds", "6"));
    const char *log = test_write("ssh.log", "");
    struct pty *reader = enter(site, "reader", ARGS("-v", "-E", log));
    struct pty *sleeper = enter(site, "sleeper", NULL);
    kill(sleeper->process->pid, SIGSTOP);

    WAIT_UNTIL(count_in(test_read(log), "rtype keepalive@openssh.com") >= 3)
    process_await_error_text(site->gateway, "sleeper has stopped answering");
    PTY_STEP(reader, "l", "Ratings move")
}

TEST(older_and_stricter_clients_find_sound_algorithms_and_no_others)
{
    static const char *const sound[][4] = {
        {"ecdsa-sha2-nistp256", "ecdh-sha2-nistp256", "aes128-gcm@openssh.com", "hmac-sha2-256"},
        {"rsa-sha2-256", "diffie-hellman-group14-sha256", "aes128-ctr", "hmac-sha2-256"},
        {"rsa-sha2-512", "ecdh-sha2-nistp384", "aes256-ctr", "hmac-sha2-512-etm@openssh.com"},
    };
    static const char *const unsound[] = {"HostKeyAlgorithms=ssh-rsa",
                                          "Ciphers=aes128-cbc,3des-cbc",
                                          "KexAlgorithms=diffie-hellman-group1-sha1"};

    struct site *site = site_start(NULL, NULL);
    for (int i = 0; i < COUNT_OF(sound); i++) {
        const char *const *flags =
            ARGS("-o", test_text("HostKeyAlgorithms=%s", sound[i][0]), "-o",
                 test_text("KexAlgorithms=%s", sound[i][1]), "-c", sound[i][2], "-m", sound[i][3]);
        assert_contains(ask_help(site, flags)->out, "room NAME");
    }
    for (int i = 0; i < COUNT_OF(unsound); i++) {
        assert_contains(ask_help(site, ARGS("-o", unsound[i]))->err, "no matching");
    }
}

TEST(a_damaged_extra_host_key_is_left_alone_and_the_others_serve)
{
    const char *path = test_write("data/hulldown/sshd/ssh_host_ecdsa_key", "damaged");
    struct site *site = site_start(NULL, NULL);
    process_await_error_text(site->gateway, "going on without an ECDSA host key");
    assert_string_equal(test_read(path), "damaged");

    const char *const *flags = ARGS("-o", "HostKeyAlgorithms=ecdsa-sha2-nistp256,ssh-ed25519");
    assert_contains(ask_help(site, flags)->out, "room NAME");
}

static const char *const *offer_new_keys(int count)
{
    const char *const *flags = NULL;
    for (int i = 0; i < count; i++) {
        flags = args_join(flags, ARGS("-i", site_new_key(test_text("key%d", i), "ed25519")));
    }
    return flags;
}

TEST(the_shard_is_asked_about_only_so_many_keys_for_one_connection)
{
    struct site *site = site_start(NULL, NULL);
    const char *const *own = ARGS("-i", site_new_key("own", "ed25519"));
    enter(site, "alice", own);

    const char *const *keys = offer_new_keys(15);
    assert_int_equal(
        process_run(site_ssh(site, "alice", args_join(keys, own), ARGS("export")))->status, 0);

    keys = args_join(keys, ARGS("-i", site_new_key("one-more", "ed25519")));
    const struct process *refused =
        process_run(site_ssh(site, "alice", args_join(keys, own), ARGS("export")));
    assert_int_equal(refused->status, 1);
    assert_contains(refused->err, "too many keys to try");
}

TEST(key_offers_count_against_their_address_which_is_then_told_to_wait)
{
    struct site *site = site_start(NULL, ARGS("--max-per-address", "0"));
    const char *const *own = ARGS("-i", site_new_key("own", "ed25519"));
    enter(site, "alice", own);

    const char *const *keys = offer_new_keys(16);
    const struct process *attempt = NULL;
    WAIT_UNTIL((attempt = ask_help(site, keys))->status != 0)
    assert_contains(attempt->err, "Try again in a minute");

    const char *const *elsewhere = args_join(own, ARGS("-b", "127.0.0.7"));
    assert_int_equal(process_run(site_ssh(site, "alice", elsewhere, ARGS("export")))->status, 0);
}

static int connect_to(const struct site *site)
{
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)strtol(site->port, NULL, 10)),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(fd, (struct sockaddr *)&to, sizeof to), 0);
    return fd;
}

/* Returns what the gateway says first, and hangs up. */
static const char *read_greeting(int fd)
{
    char *line = test_alloc(256);
    assert_true(read(fd, line, 255) > 0);
    close(fd);
    return line;
}

TEST(an_address_cant_escape_the_limits_by_connecting_again_and_again)
{
    struct site *site = site_start(NULL, NULL);
    int count = 0;
    while (strstr(read_greeting(connect_to(site)), "connected too often") == NULL) {
        assert_true(++count < 2000);
    }
    assert_true(count >= 128);
    assert_contains(ask_help(site, ARGS("-b", "127.0.0.7"))->out, "room NAME");
}

/* The gateway has given up root, and only its own user is sure to be allowed this. */
static void limit_descriptors(const struct process *gateway, int count)
{
    const char *const *command = ARGS("prlimit", "--pid", test_text("%d", (int)gateway->pid),
                                      test_text("--nofile=%d:", count));
    if (geteuid() == 0) {
        command =
            args_join(ARGS("setpriv", "--clear-groups", "--reuid",
                           test_text("%ld", process_status_number(gateway, "Uid:")), "--regid",
                           test_text("%ld", process_status_number(gateway, "Gid:"))),
                      command);
    }
    assert_int_equal(process_run(command)->status, 0);
}

TEST(out_of_descriptors_the_listener_rests_warns_once_and_recovers)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *player = enter(site, "alice", NULL);
    limit_descriptors(site->gateway, 3);
    int waiting = connect_to(site);
    process_await_error_text(site->gateway, "Too many open files");

    /* A listener that spins never gives up the processor by itself. */
    const char *sleeps = "\nvoluntary_ctxt_switches:";
    long before = process_status_number(site->gateway, sleeps);
    WAIT_UNTIL(process_status_number(site->gateway, sleeps) >= before + 5)
    assert_int_equal(count_in(test_read(site->gateway->err_path), "Too many open files"), 1);
    PTY_STEP(player, "l", "Ratings move")

    limit_descriptors(site->gateway, 256);
    assert_contains(read_greeting(waiting), "SSH-2.0");
}

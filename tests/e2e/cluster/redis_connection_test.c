/* How a shard finds a real Redis and logs in to it. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/fleet.h"

static struct fleet *start_redis(void)
{
    struct fleet *fleet = test_alloc(sizeof *fleet);
    fleet->port = fleet_free_port();
    fleet_start_redis(fleet);
    WAIT_UNTIL(strstr(fleet_ask_redis(fleet, ARGS("PING")), "PONG") != NULL)
    return fleet;
}

static void await_state(const struct shardd *shardd,
                        const char *text){WAIT_UNTIL(strstr(fleet_state_of(shardd), text) != NULL)}

TEST(a_shard_logs_in_as_the_user_in_its_url)
{
    struct fleet *fleet = start_redis();
    const char *url = test_text("redis=redis://sh%%3Aard:se:cret@127.0.0.1:%s", fleet->port);
    struct shardd *shardd = shardd_start(ARGS("--set", url, "--set", "shard_id=one"));
    await_state(shardd, "wrong user or password");

    fleet_ask_redis(fleet, ARGS("ACL", "SETUSER", "sh:ard", "on", ">se:cret", "~hulldown:*",
                                "+@all", "-@admin"));
    fleet_await_joined(shardd, 1);
    assert_int_equal(fleet_check("alice", shardd, "alice")->status, 0);
    assert_contains(fleet_ask_redis(fleet, ARGS("CLIENT", "LIST")), "user=sh:ard");
    assert_lacks(shardctl(shardd, ARGS("get", "redis"))->out, "cret");
}

#ifdef HULLDOWN_REDIS_TLS

/* It is its own authority. */
static const char *make_certificate(const char *name, const char *hosts)
{
    const char *path = test_path(test_text("%s.pem", name));
    assert_int_equal(process_run(ARGS("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes",
                                      "-subj", test_text("/CN=%s", name), "-addext",
                                      test_text("subjectAltName=%s", hosts), "-keyout",
                                      test_text("%s.key", path), "-out", path))
                         ->status,
                     0);
    return path;
}

static const char *start_tls_redis(const char *certificate)
{
    const char *port = fleet_free_port();
    process_start(ARGS("redis-server", "--bind", "127.0.0.1", "--port", "0", "--tls-port", port,
                       "--tls-cert-file", certificate, "--tls-key-file",
                       test_text("%s.key", certificate), "--tls-auth-clients", "no",
                       "--requirepass", "secret", "--save", "", "--dir", test_path("")));
    return port;
}

static struct shardd *start_tls_shard(const char *id, const char *host, const char *port,
                                      const char *ca)
{
    const char *url =
        test_text("redis=rediss://:secret@%s:%s%s%s", host, port, ca[0] != '\0' ? "?ca=" : "", ca);
    return shardd_start(
        ARGS("--data", test_path(id), "--set", url, "--set", test_text("shard_id=%s", id)));
}

TEST(tls_takes_only_a_trusted_certificate_for_the_host_in_the_url)
{
    const char *by_name = make_certificate("named", "DNS:localhost");
    const char *by_number = make_certificate("numbered", "IP:127.0.0.1");
    const char *named_port = start_tls_redis(by_name);
    const char *numbered_port = start_tls_redis(by_number);
    struct shardd *named = start_tls_shard("a", "localhost", named_port, by_name);
    struct shardd *numbered = start_tls_shard("b", "127.0.0.1", numbered_port, by_number);

    await_state(start_tls_shard("c", "localhost", numbered_port, by_number), "hostname mismatch");
    await_state(start_tls_shard("d", "127.0.0.1", named_port, by_name), "IP address mismatch");
    await_state(start_tls_shard("e", "localhost", named_port, by_number), "certificate is refused");
    await_state(start_tls_shard("f", "localhost", named_port, ""), "certificate is refused");
    await_state(start_tls_shard("g", "localhost", named_port, test_path("none")),
                "can't read cert");

    fleet_await_joined(named, 1);
    fleet_await_joined(numbered, 1);
    assert_int_equal(fleet_check("alice", named, "alice")->status, 0);
    assert_lacks(shardctl(named, ARGS("get", "redis"))->out, "secret");
}

#else

TEST(a_build_without_tls_refuses_to_start_with_it)
{
    struct process *shardd =
        process_run(ARGS("shardd", "--data", test_path("shard"), "--listen", "127.0.0.1:0", "--set",
                         "redis=rediss://127.0.0.1", "--set", "shard_id=one"));
    assert_int_not_equal(shardd->status, 0);
    assert_contains(shardd->err, "built without TLS");
}

#endif

/* Its /etc is the scratch folder "etc", where names come from the file `hosts` and never from DNS.
 * Any name service cache of the host is hidden from it too. */
static struct shardd *start_shard_with_own_hosts(const struct fleet *fleet)
{
    if (process_run(ARGS("unshare", "-rm", "mount", "--bind", test_path(""), "/etc"))->status !=
        0) {
        skip();
    }

    test_write("etc/nsswitch.conf", "hosts: files\n");
    const char *script = test_write(
        "confined", test_text("#!/usr/bin/env -S unshare -rm sh -e\n"
                              "if [ -d /run/nscd ]; then mount -t tmpfs none /run/nscd; fi\n"
                              "mount --bind '%s' /etc\n"
                              "exec '" BIN_DIR "/shardd' \"$@\"\n",
                              test_path("etc")));
    assert_int_equal(chmod(script, 0755), 0);

    const char *url = test_text("redis=redis://:p%%40ss word@redis.invalid:%s", fleet->port);
    return shardd_start_from(script, ARGS("--set", url, "--set", "shard_id=one"));
}

TEST(a_shard_starts_before_its_redis_has_a_name_and_follows_the_name)
{
    struct fleet *fleet = start_redis();
    test_write("etc/hosts", "");
    struct shardd *shardd = start_shard_with_own_hosts(fleet);
    await_state(shardd, "can't find 'redis.invalid'");

    /* Redis listens only at the second of these. */
    test_write("etc/hosts", "127.0.0.2 redis.invalid\n");
    await_state(shardd, "not answering");
    test_write("etc/hosts", "127.0.0.1 redis.invalid\n");
    fleet_await_joined(shardd, 1);
}

TEST(a_resolver_that_hangs_holds_up_neither_the_shard_nor_its_stop)
{
    /* Opening a pipe that nobody writes to waits for ever. */
    struct fleet *fleet = start_redis();
    const char *hosts = test_write("etc/hosts", "");
    assert_true(unlink(hosts) == 0 && mkfifo(hosts, 0644) == 0);

    struct shardd *shardd = start_shard_with_own_hosts(fleet);
    await_state(shardd, "not answering");
    assert_int_equal(process_stop(shardd->process, SIGTERM)->status, 0);
}

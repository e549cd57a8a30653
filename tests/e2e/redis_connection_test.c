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

#include "tests/support/fleet.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const char totals[] = "SELECT (SELECT group_concat(kind || target || coalesce(expires, '')) "
                             "FROM (SELECT * FROM sanctions ORDER BY 1, 2)), group_concat(name || "
                             "' ' || wins || ' ' || frags || ' ' || deaths || ' ' || rounds || "
                             "' ' || rating) FROM (SELECT * FROM player_stats ORDER BY name)";

const char *fleet_free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_true(bind(fd, (struct sockaddr *)&address, size) == 0 &&
                getsockname(fd, (struct sockaddr *)&address, &size) == 0);
    close(fd);
    return test_text("%d", ntohs(address.sin_port));
}

void fleet_start_redis(struct fleet *fleet)
{
    fleet->redis =
        process_start(ARGS("redis-server", "--bind", "127.0.0.1", "--port", fleet->port, "--save",
                           "", "--requirepass", "p@ss word", "--dir", test_path("")));
}

static struct process *start_redis_client(const struct fleet *fleet, const char *const *words)
{
    return process_start(
        args_join(ARGS("REDISCLI_AUTH=p@ss word", "redis-cli", "-p", fleet->port), words));
}

const char *fleet_ask_redis(const struct fleet *fleet, const char *const *words)
{
    return process_wait(start_redis_client(fleet, words))->out;
}

struct process *fleet_monitor_redis(const struct fleet *fleet)
{
    struct process *monitor = start_redis_client(fleet, ARGS("monitor"));
    WAIT_UNTIL(strstr(test_read(monitor->out_path), "OK") != NULL)
    return monitor;
}

struct shardd *fleet_start_shard(const struct fleet *fleet, int number, const char *const *flags)
{
    return shardd_start(
        args_join(ARGS("--data", test_path(test_text("shard%d", number)), "--set",
                       test_text("redis=redis://:p%%40ss word@127.0.0.1:%s", fleet->port), "--set",
                       test_text("shard_id=s%d", number), "--set", "max_per_address=0", "--set",
                       "time_per_round=2", "--set", "freeze_time=0", "--set", "quick_wait=0"),
                  flags));
}

const char *fleet_state_of(const struct shardd *shardd)
{
    return json_text_at(shardctl_json(shardd, ARGS("status")), "redis");
}

size_t fleet_count(const struct shardd *shardd, const char *command)
{
    return json_array_size(shardctl_json(shardd, ARGS(command)));
}

void fleet_await_joined(const struct shardd *shardd, size_t shards)
{
    WAIT_UNTIL(strcmp(fleet_state_of(shardd), "ok") == 0 && fleet_count(shardd, "shards") == shards)
}

struct fleet *fleet_start_with(const char *const *shard_flags)
{
    struct fleet *fleet = test_alloc(sizeof *fleet);
    fleet->port = fleet_free_port();
    fleet_start_redis(fleet);
    for (int i = 0; i < FLEET_SHARDS; i++) {
        fleet->shards[i] = fleet_start_shard(fleet, i, shard_flags);
    }
    for (int i = 0; i < FLEET_SHARDS; i++) {
        fleet_await_joined(fleet->shards[i], FLEET_SHARDS);
    }
    return fleet;
}

struct fleet *fleet_start(void)
{
    return fleet_start_with(NULL);
}

bool fleet_agrees(const struct fleet *fleet)
{
    const char *first = shardd_sql(fleet->shards[0], totals);
    bool agree = true;
    for (int i = 0; i < FLEET_SHARDS; i++) {
        agree =
            agree &&
            strcmp(shardd_sql(fleet->shards[i], "SELECT count(*) FROM cluster_outbox"), "0") == 0 &&
            strcmp(shardd_sql(fleet->shards[i], totals), first) == 0;
    }
    return agree;
}

/* Each `who` has a key of their own. */
const char *const *fleet_client(const char *who, const struct shardd *shardd, const char *name,
                                const char *const *flags)
{
    return args_join(ARGS(test_text("XDG_DATA_HOME=%s", test_path(who)), "hulldown",
                          shardd->address, "--name", name),
                     flags);
}

struct process *fleet_check(const char *who, const struct shardd *shardd, const char *name)
{
    return process_run(fleet_client(who, shardd, name, ARGS("--check")));
}

struct pty *fleet_open_terminal(const struct shardd *shardd, const char *name,
                                const char *const *flags, const char *sign)
{
    struct pty *pty = pty_start(100, 30, fleet_client(name, shardd, name, flags));
    WAIT_UNTIL(pty_shows(pty, sign))
    return pty;
}

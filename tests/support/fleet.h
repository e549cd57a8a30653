/* Three real shards around a real Redis. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"

enum {
    FLEET_SHARDS = 3
};

struct fleet {
    const char *port;
    struct process *redis;
    struct shardd *shards[FLEET_SHARDS];
};

const char *fleet_free_port(void);
void fleet_start_redis(struct fleet *fleet);
const char *fleet_ask_redis(const struct fleet *fleet, const char *const *words);

/* Its output is every command that Redis runs from now on. */
struct process *fleet_monitor_redis(const struct fleet *fleet);
struct shardd *fleet_start_shard(const struct fleet *fleet, int number, const char *const *flags);
const char *fleet_state_of(const struct shardd *shardd);
size_t fleet_count(const struct shardd *shardd, const char *command);
void fleet_await_joined(const struct shardd *shardd, size_t shards);
struct fleet *fleet_start(void);
struct fleet *fleet_start_with(const char *const *shard_flags);
bool fleet_agrees(const struct fleet *fleet);
const char *const *fleet_client(const char *who, const struct shardd *shardd, const char *name,
                                const char *const *flags);
struct process *fleet_check(const char *who, const struct shardd *shardd, const char *name);
struct pty *fleet_open_terminal(const struct shardd *shardd, const char *name,
                                const char *const *flags, const char *sign);

/* A Redis without a server: the real redis.lua, in Lua 5.1, on a simulated clock. */
#pragma once

#include <stdint.h>

struct fake_redis {
    struct lua_State *lua;
};

void fake_redis_open(struct fake_redis *redis);
void fake_redis_close(struct fake_redis *redis);

/* Runs the script, and fails the test if that does. The caller frees the answer. */
char *fake_redis_evaluate(struct fake_redis *redis, int64_t now_ms, const char *question);

/* Makes a dump, goes back to the last dump, and loses everything. */
void fake_redis_save(struct fake_redis *redis);
void fake_redis_restore(struct fake_redis *redis);
void fake_redis_flush(struct fake_redis *redis);

/* Every key and value, as text that lasts until the test ends. */
const char *fake_redis_contents(struct fake_redis *redis);

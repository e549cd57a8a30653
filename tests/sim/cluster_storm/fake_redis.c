#include "tests/sim/cluster_storm/fake_redis.h"

#include <lauxlib.h>
#include <lualib.h>
#include <sodium.h>

#include "tests/support/test.h"

/* Generated from redis.lua. */
extern const char redis_script[];

/* It stands in for SHA-1, which libsodium lacks. Only the script ever computes one. */
static int hash(lua_State *lua)
{
    size_t size;
    const char *text = luaL_checklstring(lua, 1, &size);
    uint8_t bytes[20];
    char hex[2 * sizeof bytes + 1];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)text, size, NULL, 0);
    lua_pushstring(lua, sodium_bin2hex(hex, sizeof hex, bytes, sizeof bytes));
    return 1;
}

static void check(lua_State *lua, int status)
{
    if (status != 0) {
        fail_msg("Lua: %s", lua_tostring(lua, -1));
    }
}

void fake_redis_open(struct fake_redis *redis)
{
    lua_State *lua = redis->lua = luaL_newstate();
    luaL_openlibs(lua);
    lua_register(lua, "hash", hash);
    check(lua, luaL_loadbuffer(lua, redis_script, strlen(redis_script), "redis.lua"));
    lua_setglobal(lua, "script");
    check(lua, luaL_dofile(lua, SOURCE_DIR "/tests/sim/cluster_storm/fake_redis.lua"));
}

void fake_redis_close(struct fake_redis *redis)
{
    lua_close(redis->lua);
}

char *fake_redis_evaluate(struct fake_redis *redis, int64_t now_ms, const char *question)
{
    lua_settop(redis->lua, 0);
    lua_getglobal(redis->lua, "evaluate");
    lua_pushnumber(redis->lua, (lua_Number)now_ms);
    lua_pushstring(redis->lua, question);
    check(redis->lua, lua_pcall(redis->lua, 2, 1, 0));
    return strdup(lua_tostring(redis->lua, -1));
}

/* Leaves its result on the stack. */
static void call(struct fake_redis *redis, const char *function)
{
    lua_settop(redis->lua, 0);
    lua_getglobal(redis->lua, function);
    check(redis->lua, lua_pcall(redis->lua, 0, 1, 0));
}

void fake_redis_save(struct fake_redis *redis)
{
    call(redis, "save");
}

void fake_redis_restore(struct fake_redis *redis)
{
    call(redis, "restore");
}

void fake_redis_flush(struct fake_redis *redis)
{
    call(redis, "flush");
}

const char *fake_redis_contents(struct fake_redis *redis)
{
    call(redis, "contents");
    return test_text("%s", lua_tostring(redis->lua, -1));
}

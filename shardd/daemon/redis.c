#include "shardd/daemon/redis.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/common/redis_url.h"
#include "shardd/daemon/lookup.h"
#include "shardd/daemon/redis_tls.h"

#include <fcntl.h>
#include <hiredis/adapters/libevent.h>
#include <hiredis/async.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_REDIS_PORT = 6379,
    PATIENCE_MS = 2000,
    REDIAL_US = 300000,
    LOOK_UP_EVERY_MS = 1000,
    DIGEST_SIZE = 41
};

/* Generated from redis.lua. */
extern const char redis_script[];

struct redis {
    struct redis_port port;
    struct context *shard_context;
    struct cluster *cluster;
    struct event_base *loop;
    struct event *after_answer;
    struct event *on_timer;
    struct address listening;

    struct redis_url url;
    struct redis_tls tls;
    struct lookup *lookup; /* NULL unless the resolver is being asked */
    int64_t next_lookup_ms;
    struct address_list addresses; /* the last that were found; none until then */
    unsigned dials;

    redisAsyncContext *context;      /* NULL between tries */
    char script_digest[DIGEST_SIZE]; /* "" until it can be asked */
    int unanswered;
    int64_t heard_ms; /* or began to wait */
};

struct call {
    redis_handler *handle;
    void *context;
};

static void note_rejection(struct redis *redis)
{
    if (redis->tls.rejection != NULL) {
        TEXT_FORMAT(redis->port.complaint, "Redis's certificate is refused: %s",
                    redis->tls.rejection);
    }
}

static void forget_connection(const redisAsyncContext *context, int status)
{
    (void)status;
    struct redis *redis = context->data;
    redis->context = NULL;
    redis->script_digest[0] = '\0';
    note_rejection(redis);
}

static void on_connected(const redisAsyncContext *context, int status)
{
    if (status != REDIS_OK) {
        forget_connection(context, status);
    }
}

static void hang_up(struct redis *redis)
{
    redisAsyncContext *context = redis->context;
    if (context != NULL) {
        forget_connection(context, REDIS_ERR);
        redisAsyncFree(context);
    }
}

static void expect_reply(struct redis *redis)
{
    if (redis->unanswered++ == 0) {
        redis->heard_ms = clock_now_ms();
    }
}

/* Returns its text, or NULL. After an error the timer dials afresh, which also loads the script
 * again. */
static const char *take_reply(struct redis *redis, const redisReply *reply)
{
    redis->unanswered--;
    redis->heard_ms = clock_now_ms();
    if (reply != NULL && reply->type == REDIS_REPLY_ERROR) {
        bool is_password =
            strstr(reply->str, "WRONGPASS") != NULL || strstr(reply->str, "NOAUTH") != NULL;
        const char *denial =
            redis->url.user[0] != '\0' ? "wrong user or password" : "wrong password";
        TEXT_FORMAT(redis->port.complaint, "Redis says: %s", is_password ? denial : reply->str);
        redis->script_digest[0] = '\0';
    }
    return reply != NULL && reply->type == REDIS_REPLY_STRING ? reply->str : NULL;
}

static void on_answer(redisAsyncContext *context, void *reply, void *data)
{
    struct redis *redis = context->data;
    struct call *call = data;
    const char *text = take_reply(redis, reply);

    if (text != NULL) {
        redis->port.complaint[0] = '\0';
    }
    redis->shard_context->now_ms = clock_now_ms();
    call->handle(call->context, text);
    free(call);
    event_active(redis->after_answer, EV_READ, 0);
}

static void ask(struct redis_port *port, const char *question, redis_handler *handle, void *context)
{
    struct redis *redis = CONTAINER_OF(port, struct redis, port);
    struct call *call = memory_new(1, sizeof *call);
    *call = (struct call){handle, context};

    if (redis->script_digest[0] != '\0' &&
        redisAsyncCommand(redis->context, on_answer, call, "EVALSHA %s 0 %s", redis->script_digest,
                          question) == REDIS_OK) {
        expect_reply(redis);
    } else {
        free(call);
        handle(context, NULL);
    }
}

static void on_script_loaded(redisAsyncContext *context, void *reply, void *data)
{
    (void)data;
    struct redis *redis = context->data;
    const char *digest = take_reply(redis, reply);
    if (digest == NULL) {
        return;
    }

    /* A shard that listens everywhere gives the address by which it reaches Redis. */
    static const struct address any_ipv4 = {.ip = {[10] = 0xFF, [11] = 0xFF}};
    bool is_anywhere =
        address_is_any(&redis->listening) || memcmp(redis->listening.ip, any_ipv4.ip, IP_SIZE) == 0;
    struct address own = is_anywhere ? address_of_socket(context->c.fd) : redis->listening;
    own.port = 0;
    address_format(&own, redis->port.address);
    TEXT_COPY(redis->script_digest, digest);

    cluster_sync_soon(redis->cluster);
    event_active(redis->after_answer, EV_READ, 0);
}

static void on_authenticated(redisAsyncContext *context, void *reply, void *data)
{
    (void)data;
    take_reply(context->data, reply);
}

static void authenticate(struct redis *redis)
{
    const struct redis_url *url = &redis->url;
    int status = REDIS_ERR;
    if (url->user[0] != '\0') {
        status = redisAsyncCommand(redis->context, on_authenticated, NULL, "AUTH %s %s", url->user,
                                   url->password);
    } else if (url->password[0] != '\0') {
        status =
            redisAsyncCommand(redis->context, on_authenticated, NULL, "AUTH %s", url->password);
    }
    if (status == REDIS_OK) {
        expect_reply(redis);
    }
}

/* hiredis is given only numeric addresses, since it would look a name up on this thread. */
static void dial(struct redis *redis)
{
    if (redis->context != NULL || redis->addresses.count == 0) {
        return;
    }

    char host[ADDRESS_TEXT_SIZE];
    struct address address =
        redis->addresses.addresses[redis->dials++ % (unsigned)redis->addresses.count];
    int port = address.port;
    address.port = 0;
    address_format(&address, host);

    redisAsyncContext *context = redisAsyncConnect(host, port);
    if (context == NULL || context->err != 0) {
        if (context != NULL) {
            redisAsyncFree(context);
        }
        return;
    }

    struct error error;
    if (redis->url.uses_tls && !redis_tls_start(&redis->tls, &redis->url, &context->c, &error)) {
        TEXT_COPY(redis->port.complaint, error.text);
        note_rejection(redis);
        redisAsyncFree(context);
        return;
    }

    redis->context = context;
    context->data = redis;
    fcntl(context->c.fd, F_SETFD, FD_CLOEXEC);
    redisLibeventAttach(context, redis->loop);
    redisAsyncSetConnectCallback(context, on_connected);
    redisAsyncSetDisconnectCallback(context, forget_connection);
    authenticate(redis);
    if (redisAsyncCommand(context, on_script_loaded, NULL, "SCRIPT LOAD %s", redis_script) ==
        REDIS_OK) {
        expect_reply(redis);
    }
}

/* While the resolver fails, the addresses that it last gave are still tried. */
static void on_looked_up(void *context, const struct address_list *addresses,
                         const struct error *error)
{
    struct redis *redis = context;
    bool had_none = redis->addresses.count == 0;
    redis->lookup = NULL;
    redis->next_lookup_ms = clock_now_ms() + LOOK_UP_EVERY_MS;
    if (addresses->count > 0) {
        redis->addresses = *addresses;
    }

    if (had_none) {
        TEXT_COPY(redis->port.complaint, addresses->count > 0 ? "" : error->text);
        dial(redis);
    }
}

/* It is asked again for as long as there is no connection, because Redis may have moved. */
static void look_up(struct redis *redis)
{
    if (redis->lookup == NULL && clock_now_ms() >= redis->next_lookup_ms) {
        redis->lookup =
            lookup_start(redis->loop, redis->url.address, DEFAULT_REDIS_PORT, on_looked_up, redis);
    }
}

/* hiredis has neither timeouts nor reconnection. */
static void on_timer(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct redis *redis = context;
    if (redis->unanswered > 0 ? clock_now_ms() - redis->heard_ms > PATIENCE_MS
                              : redis->script_digest[0] == '\0') {
        hang_up(redis);
    }
    if (redis->context == NULL) {
        look_up(redis);
        dial(redis);
    }
}

struct redis *redis_open(struct event_base *loop, struct context *context, struct cluster *cluster,
                         const struct address *listening, struct event *after_answer,
                         struct error *error)
{
    struct redis *redis = memory_new(1, sizeof *redis);
    *redis = (struct redis){.port.ask = ask,
                            .shard_context = context,
                            .cluster = cluster,
                            .loop = loop,
                            .after_answer = after_answer,
                            .listening = *listening};
    if (!redis_url_parse(&redis->url, context->settings.redis, error)) {
        error_prefix(error, "redis");
        free(redis);
        return NULL;
    }

    redis->on_timer = event_new(loop, -1, EV_PERSIST, on_timer, redis);
    event_add(redis->on_timer, &(struct timeval){.tv_usec = REDIAL_US});
    look_up(redis);
    return redis;
}

struct redis_port *redis_port_of(struct redis *redis)
{
    return &redis->port;
}

void redis_close(struct redis *redis)
{
    if (redis != NULL) {
        hang_up(redis);
        redis_tls_destroy(&redis->tls);
        lookup_cancel(redis->lookup);
        event_free(redis->on_timer);
        free(redis);
    }
}

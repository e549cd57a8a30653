#include "proto/transport/acceptor.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "proto/transport/connection_codec.h"

/* A cookie is good for the period that it was made in and the next. */
enum {
    COOKIE_PERIOD_MS = 30000
};

struct pending_handshake {
    TAILQ_ENTRY(pending_handshake) link;
    struct index_entry hello_entry;
    struct index_entry id_entry;
    struct route route;
    struct noise noise;
    uint8_t id[CONNECTION_ID_SIZE];
    struct handshake_reply reply;
    int64_t expires_ms;
    int64_t serial;
};

void acceptor_init(struct acceptor *acceptor, const struct key_pair *own_key)
{
    *acceptor = (struct acceptor){.own_key = *own_key};
    randombytes_buf(acceptor->cookie_secret, sizeof acceptor->cookie_secret);
    TAILQ_INIT(&acceptor->pending);
}

static void remember(struct acceptor *acceptor, struct pending_handshake *pending)
{
    TAILQ_INSERT_TAIL(&acceptor->pending, pending, link);
    index_add(&acceptor->by_hello, &pending->hello_entry, pending->noise.remote_ephemeral, KEY_SIZE,
              pending);
    index_add(&acceptor->by_id, &pending->id_entry, pending->id, sizeof pending->id, pending);
    acceptor->pending_count++;
}

static void forget(struct acceptor *acceptor, struct pending_handshake *pending)
{
    TAILQ_REMOVE(&acceptor->pending, pending, link);
    index_remove(&acceptor->by_hello, &pending->hello_entry);
    index_remove(&acceptor->by_id, &pending->id_entry);
    acceptor->pending_count--;
    sodium_memzero(pending, sizeof *pending);
    free(pending);
}

void acceptor_expire(struct acceptor *acceptor, int64_t now_ms)
{
    struct pending_handshake *next;
    for (struct pending_handshake *at = TAILQ_FIRST(&acceptor->pending);
         at != NULL && at->expires_ms <= now_ms; at = next) {
        next = TAILQ_NEXT(at, link);
        forget(acceptor, at);
    }
}

void acceptor_destroy(struct acceptor *acceptor)
{
    acceptor_expire(acceptor, NEVER_MS);
}

static void make_cookie(const struct acceptor *acceptor, const struct datagram *datagram,
                        int64_t period, uint8_t cookie[COOKIE_SIZE])
{
    const struct handshake_hello *hello = (const struct handshake_hello *)datagram->bytes;
    const struct address *from = &datagram->route.remote;
    crypto_generichash_state state;
    crypto_generichash_init(&state, acceptor->cookie_secret, KEY_SIZE, COOKIE_SIZE);
    crypto_generichash_update(&state, (const uint8_t *)&period, sizeof period);
    crypto_generichash_update(&state, from->ip, IP_SIZE);
    crypto_generichash_update(&state, (const uint8_t *)&from->port, sizeof from->port);
    crypto_generichash_update(&state, hello->noise, sizeof hello->noise);
    crypto_generichash_final(&state, cookie, COOKIE_SIZE);
}

/* Answers with a fresh cookie unless the hello has a good one. */
static bool check_cookie(const struct acceptor *acceptor, const struct datagram *datagram,
                         struct sink *sink)
{
    const struct handshake_hello *hello = (const struct handshake_hello *)datagram->bytes;
    struct handshake_cookie answer = {.type = HANDSHAKE_COOKIE};
    int64_t now = datagram->arrived_ms / COOKIE_PERIOD_MS;

    for (int64_t period = now - 1; period <= now; period++) {
        make_cookie(acceptor, datagram, period, answer.cookie);
        if (sodium_memcmp(answer.cookie, hello->cookie, COOKIE_SIZE) == 0) {
            return true;
        }
    }

    memcpy(answer.echo, hello->noise, HELLO_ECHO_SIZE);
    sink->send(sink, &datagram->route, (const uint8_t *)&answer, sizeof answer);
    return false;
}

static struct pending_handshake *begin(struct acceptor *acceptor, const struct datagram *datagram)
{
    const struct handshake_hello *hello = (const struct handshake_hello *)datagram->bytes;
    struct pending_handshake *pending = memory_new(1, sizeof *pending);
    do {
        randombytes_buf(pending->id, sizeof pending->id);
        pending->id[0] |= SEALED_MARK;
    } while (index_find(&acceptor->by_id, pending->id, sizeof pending->id) != NULL);

    struct key_pair ephemeral = key_generate();
    noise_init(&pending->noise, false, HANDSHAKE_PROLOGUE, &acceptor->own_key, &ephemeral);
    if (!noise_read(&pending->noise, hello->noise, NULL, 0) ||
        !noise_write(&pending->noise, pending->id, sizeof pending->id, pending->reply.noise)) {
        free(pending);
        return NULL;
    }

    if (acceptor->pending_count == MAX_PENDING_HANDSHAKES) {
        forget(acceptor, TAILQ_FIRST(&acceptor->pending));
    }
    pending->reply.type = HANDSHAKE_REPLY;
    pending->route = datagram->route;
    pending->serial = ++acceptor->begun;
    pending->expires_ms = datagram->arrived_ms + HANDSHAKE_LIFETIME_MS;
    remember(acceptor, pending);
    return pending;
}

static void take_hello(struct acceptor *acceptor, const struct datagram *datagram,
                       struct sink *sink)
{
    const struct handshake_hello *hello = (const struct handshake_hello *)datagram->bytes;
    if (!check_cookie(acceptor, datagram, sink)) {
        return;
    }

    const struct pending_handshake *pending =
        index_find(&acceptor->by_hello, hello->noise, KEY_SIZE);
    if (pending == NULL &&
        acceptor->may_begin(acceptor, &datagram->route.remote, datagram->arrived_ms)) {
        pending = begin(acceptor, datagram);
    }
    if (pending != NULL) {
        sink->send(sink, &datagram->route, (const uint8_t *)&pending->reply, sizeof pending->reply);
    }
}

static bool take_finish(struct acceptor *acceptor, const struct handshake_finish *finish,
                        struct handshake_result *result)
{
    struct pending_handshake *pending = index_find(&acceptor->by_id, finish->id, sizeof finish->id);
    if (pending == NULL || !noise_read(&pending->noise, finish->noise, NULL, 0)) {
        return false;
    }

    result->id = connection_id_from(pending->id);
    result->route = pending->route;
    result->serial = pending->serial;
    result->keys = noise_split(&pending->noise);
    memcpy(result->peer_key, pending->noise.remote_static, KEY_SIZE);
    forget(acceptor, pending);
    return true;
}

bool acceptor_receive(struct acceptor *acceptor, const struct datagram *datagram, struct sink *sink,
                      struct handshake_result *result)
{
    if (datagram->size >= sizeof(struct handshake_hello) && datagram->bytes[0] == HANDSHAKE_HELLO) {
        take_hello(acceptor, datagram, sink);
    }
    return datagram->size >= sizeof(struct handshake_finish) &&
           datagram->bytes[0] == HANDSHAKE_FINISH &&
           take_finish(acceptor, (const struct handshake_finish *)datagram->bytes, result);
}

static void visit_pending(struct codec *codec, void *record)
{
    struct pending_handshake *pending = record;
    codec_record(codec, &pending->route, connection_codec_visit_route);
    codec_record(codec, &pending->noise, connection_codec_visit_noise);
    CODEC_BYTES(codec, pending->id);
    CODEC_ANY(codec, pending->reply.type);
    CODEC_BYTES(codec, pending->reply.noise);
    CODEC_ANY(codec, pending->expires_ms);
    CODEC_ANY(codec, pending->serial);
}

static void read_pending(struct codec *codec, struct acceptor *acceptor)
{
    struct pending_handshake *pending = memory_new(1, sizeof *pending);
    pending->noise.own_static = acceptor->own_key;
    codec_record(codec, pending, visit_pending);

    codec_fail_if(codec, index_find(&acceptor->by_id, pending->id, sizeof pending->id) != NULL ||
                             index_find(&acceptor->by_hello, pending->noise.remote_ephemeral,
                                        KEY_SIZE) != NULL);
    if (codec->failed) {
        free(pending);
    } else {
        remember(acceptor, pending);
    }
}

void acceptor_visit(struct codec *codec, void *record)
{
    struct acceptor *acceptor = record;
    CODEC_BYTES(codec, acceptor->cookie_secret);
    CODEC_ANY(codec, acceptor->begun);

    int64_t count = codec_between(codec, acceptor->pending_count, 0, MAX_PENDING_HANDSHAKES);
    if (codec_is_reading(codec)) {
        for (; count > 0 && !codec->failed; count--) {
            read_pending(codec, acceptor);
        }
        return;
    }

    struct pending_handshake *pending;
    TAILQ_FOREACH (pending, &acceptor->pending, link) {
        codec_record(codec, pending, visit_pending);
    }
}

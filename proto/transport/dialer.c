#include "proto/transport/dialer.h"

#include <sodium.h>
#include <string.h>

enum {
    REPEAT_MS = 125
};

void dialer_start(struct dialer *dialer, const struct key_pair *own_key,
                  const struct address_list *addresses, int64_t now_ms)
{
    struct key_pair ephemeral = key_generate();
    *dialer = (struct dialer){
        .addresses = *addresses, .hello.type = HANDSHAKE_HELLO, .send_due_ms = now_ms};
    noise_init(&dialer->noise, true, HANDSHAKE_PROLOGUE, own_key, &ephemeral);
    noise_write(&dialer->noise, NULL, 0, dialer->hello.noise);
}

static void take_cookie(struct dialer *dialer, const struct datagram *datagram)
{
    const struct handshake_cookie *cookie = (const struct handshake_cookie *)datagram->bytes;
    if (!dialer->answered) {
        dialer->send_due_ms = datagram->arrived_ms;
    }
    memcpy(dialer->hello.cookie, cookie->cookie, COOKIE_SIZE);
    dialer->answered = true;
    dialer->route = (struct route){.remote = datagram->route.remote};
}

static bool take_reply(struct dialer *dialer, const struct datagram *datagram,
                       struct handshake_result *result)
{
    const struct handshake_reply *reply = (const struct handshake_reply *)datagram->bytes;
    if (!noise_read(&dialer->noise, reply->noise, dialer->finish.id, CONNECTION_ID_SIZE)) {
        return false;
    }

    /* The shard's ephemeral key has already given a secret, so writing can't fail. */
    noise_write(&dialer->noise, NULL, 0, dialer->finish.noise);
    dialer->finish.type = HANDSHAKE_FINISH;
    dialer->finished = true;
    dialer->send_due_ms = datagram->arrived_ms;

    result->id = connection_id_from(dialer->finish.id);
    result->route = dialer->route;
    result->keys = noise_split(&dialer->noise);
    memcpy(result->peer_key, dialer->noise.remote_static, KEY_SIZE);
    sodium_memzero(&dialer->noise, sizeof dialer->noise);
    return true;
}

bool dialer_may_take(const struct dialer *dialer, const struct datagram *datagram)
{
    if (dialer->finished || datagram->size < sizeof(struct handshake_cookie)) {
        return false;
    }

    if (datagram->bytes[0] == HANDSHAKE_COOKIE) {
        const struct handshake_cookie *cookie = (const struct handshake_cookie *)datagram->bytes;
        return memcmp(cookie->echo, dialer->hello.noise, HELLO_ECHO_SIZE) == 0 &&
               (!dialer->answered || address_equal(&dialer->route.remote, &datagram->route.remote));
    }
    return dialer->answered && datagram->size >= sizeof(struct handshake_reply) &&
           datagram->bytes[0] == HANDSHAKE_REPLY;
}

bool dialer_receive(struct dialer *dialer, const struct datagram *datagram,
                    struct handshake_result *result)
{
    if (!dialer_may_take(dialer, datagram)) {
        return false;
    }
    if (datagram->bytes[0] == HANDSHAKE_COOKIE) {
        take_cookie(dialer, datagram);
        return false;
    }
    return take_reply(dialer, datagram, result);
}

void dialer_send(struct dialer *dialer, int64_t now_ms, struct sink *sink)
{
    if (now_ms < dialer->send_due_ms) {
        return;
    }
    dialer->send_due_ms = now_ms + REPEAT_MS;

    if (dialer->finished) {
        sink->send(sink, &dialer->route, (const uint8_t *)&dialer->finish, sizeof dialer->finish);
        return;
    }
    for (int i = 0; i < (dialer->answered ? 1 : dialer->addresses.count); i++) {
        struct route route = {.remote = dialer->answered ? dialer->route.remote
                                                         : dialer->addresses.addresses[i]};
        sink->send(sink, &route, (const uint8_t *)&dialer->hello, sizeof dialer->hello);
    }
}

#include "client/session/shard_probe.h"

#include "base/clock.h"
#include "base/text.h"

#include <sodium.h>
#include <string.h>

void shard_probe_init(struct shard_probe *probe, const struct address_list *addresses)
{
    *probe = (struct shard_probe){.addresses = *addresses};
}

static void ask(struct sink *sink, const struct address *shard, uint32_t challenge)
{
    struct a2s_packet packet;
    a2s_write_request(&packet, &(struct a2s_request){A2S_INFO, challenge});
    sink->send(sink, &(struct route){*shard}, packet.bytes, packet.size);
}

/* Each round's hello differs, so that a late cookie is timed from the right one. */
static void send_round(struct shard_probe *probe, int64_t now_ms, struct sink *sink)
{
    struct handshake_hello hello = {.type = HANDSHAKE_HELLO};
    randombytes_buf(hello.noise, sizeof hello.noise);
    memcpy(probe->rounds[probe->round_count].echo, hello.noise, HELLO_ECHO_SIZE);
    probe->rounds[probe->round_count++].sent_ms = now_ms;
    probe->challenges_left += probe->addresses.count;

    for (int i = 0; i < probe->addresses.count; i++) {
        const struct address *shard = &probe->addresses.addresses[i];
        if (!probe->has_ping) {
            sink->send(sink, &(struct route){*shard}, (const uint8_t *)&hello, sizeof hello);
        }
        if (!probe->has_info) {
            ask(sink, shard, A2S_NO_CHALLENGE);
        }
    }
}

int64_t shard_probe_advance(struct shard_probe *probe, int64_t now_ms, struct sink *sink)
{
    if (probe->has_ping && probe->has_info) {
        probe->result.outcome = PROBE_DESCRIBED;
        return NEVER_MS;
    }

    int sent = probe->round_count;
    int64_t due_ms = sent > 0 ? probe->rounds[sent - 1].sent_ms + PROBE_ROUND_MS : now_ms;
    if (now_ms < due_ms) {
        return due_ms;
    }
    if (sent == PROBE_ROUNDS) {
        probe->result.outcome = probe->has_ping ? PROBE_UP : PROBE_SILENT;
        return NEVER_MS;
    }
    send_round(probe, now_ms, sink);
    return now_ms + PROBE_ROUND_MS;
}

static bool was_asked(const struct shard_probe *probe, const struct address *sender)
{
    for (int i = 0; i < probe->addresses.count; i++) {
        if (address_equal(&probe->addresses.addresses[i], sender)) {
            return true;
        }
    }
    return false;
}

static void take_cookie(struct shard_probe *probe, const struct datagram *datagram)
{
    const struct handshake_cookie *cookie = (const struct handshake_cookie *)datagram->bytes;
    for (int i = 0; i < probe->round_count && !probe->has_ping; i++) {
        if (memcmp(cookie->echo, probe->rounds[i].echo, HELLO_ECHO_SIZE) == 0) {
            probe->has_ping = true;
            probe->result.ping_ms = (int)(datagram->arrived_ms - probe->rounds[i].sent_ms);
        }
    }
}

void shard_probe_receive(struct shard_probe *probe, const struct datagram *datagram,
                         struct sink *sink)
{
    uint32_t challenge;
    struct a2s_info info;
    if (!was_asked(probe, &datagram->route.remote)) {
        return;
    }

    if (datagram->size == sizeof(struct handshake_cookie) &&
        datagram->bytes[0] == HANDSHAKE_COOKIE) {
        take_cookie(probe, datagram);
    } else if (probe->challenges_left > 0 &&
               a2s_read_challenge(&challenge, datagram->bytes, datagram->size)) {
        probe->challenges_left--;
        ask(sink, &datagram->route.remote, challenge);
    } else if (a2s_read_info(&info, datagram->bytes, datagram->size)) {
        probe->has_info = true;
        probe->result.people = a2s_count_people(&info);
        probe->result.is_private = info.needs_password;
        TEXT_COPY(probe->result.name, info.name);
    }
}

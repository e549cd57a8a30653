/* Asks a shard on loopback for its players, from a thousand loopback addresses in turn, so that the
 * limit for each address doesn't spare it the work. With `proved`, each sends back its challenge.
 *
 * Usage: query_flood PORT SECONDS PER_SECOND proved|unproved. It prints one line of JSON. */
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "proto/a2s.h"
#include "proto/transport/udp.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ASKERS = 1000,
    MOST_SECONDS = 60,
    MOST_PER_S = 200000
};

struct flood {
    struct address shard;
    bool proves;
    uint32_t challenges[ASKERS];
    int64_t sent;
    int64_t challenged;
    int64_t answered;
    struct udp_socket socket;
    struct udp_sender sender;
    struct udp_receiver receiver;
};

/* Asker n is at 127.1.0.0 + n. */
static void send_query(struct flood *flood)
{
    int asker = (int)(flood->sent++ % ASKERS);
    struct route route = {flood->shard,
                          {[10] = 0xFF, 0xFF, 127, 1, (uint8_t)(asker >> 8), (uint8_t)asker}};
    struct a2s_packet packet;
    a2s_write_request(&packet, &(struct a2s_request){A2S_PLAYERS, flood->challenges[asker]});
    flood->sender.sink.send(&flood->sender.sink, &route, packet.bytes, packet.size);
}

static void take_reply(struct flood *flood, const struct datagram *reply)
{
    const uint8_t *ip = reply->route.local_ip;
    uint32_t challenge;
    if (!a2s_read_challenge(&challenge, reply->bytes, reply->size)) {
        flood->answered++;
        return;
    }

    flood->challenged++;
    if (flood->proves) {
        flood->challenges[(ip[IP_SIZE - 2] << 8 | ip[IP_SIZE - 1]) % ASKERS] = challenge;
    }
}

static void run(struct flood *flood, int64_t seconds, int64_t per_s)
{
    int64_t began_ns = clock_now_ns();
    for (int64_t ms = 1; clock_now_ns() - began_ns < seconds * NS_PER_S; ms++) {
        while (flood->sent < per_s * ms / MS_PER_S) {
            send_query(flood);
        }
        udp_flush(&flood->sender);

        int count = udp_receive(&flood->socket, &flood->receiver, clock_now_ms());
        for (int i = 0; i < count; i++) {
            take_reply(flood, &flood->receiver.datagrams[i]);
        }
        clock_sleep_until_ns(began_ns + ms * NS_PER_MS);
    }
}

int main(int argc, char **argv)
{
    int64_t port;
    int64_t seconds;
    int64_t per_s;
    if (argc != 5 || !text_to_int(argv[1], 1, UINT16_MAX, &port) ||
        !text_to_int(argv[2], 1, MOST_SECONDS, &seconds) ||
        !text_to_int(argv[3], 0, MOST_PER_S, &per_s)) {
        errx(2, "usage: query_flood PORT SECONDS PER_SECOND proved|unproved");
    }

    struct error error;
    struct flood *flood = memory_new(1, sizeof *flood);
    flood->shard = (struct address){{[10] = 0xFF, 0xFF, 127, 0, 0, 1}, .port = (uint16_t)port};
    flood->proves = strcmp(argv[4], "proved") == 0;
    if (!udp_listen(&flood->socket, &(struct address){0}, &error)) {
        errx(1, "%s", error.text);
    }
    udp_sender_init(&flood->sender, &flood->socket);

    run(flood, seconds, per_s);
    printf("{\"queries_s\": %" PRId64 ", \"challenges_s\": %" PRId64 ", \"answers_s\": %" PRId64
           "}\n",
           flood->sent / seconds, flood->challenged / seconds, flood->answered / seconds);
    udp_close(&flood->socket);
    free(flood);
    return 0;
}

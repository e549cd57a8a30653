/* Finds out, without logging in, whether a shard is up, how far away, and how full. A hello's
 * cookie gives the first two, from any release; the status query gives the rest, if the shard
 * answers it. The caller passes in the time and the datagrams. */
#pragma once

#include "proto/a2s.h"
#include "proto/transport/handshake.h"

enum {
    PROBE_ROUNDS = 4,
    PROBE_ROUND_MS = 400
};

enum probe_outcome {
    PROBE_PENDING,
    PROBE_UNRESOLVED,
    PROBE_SILENT,
    PROBE_UP,        /* with a ping */
    PROBE_DESCRIBED, /* and the rest */
};

struct probe_result {
    enum probe_outcome outcome;
    int ping_ms;
    int people;
    bool is_private;
    char name[A2S_TEXT_SIZE]; /* clean, but the shard's own words */
};

struct shard_probe {
    struct address_list addresses;
    struct {
        uint8_t echo[HELLO_ECHO_SIZE];
        int64_t sent_ms;
    } rounds[PROBE_ROUNDS];
    int round_count;
    int challenges_left; /* so that no peer can keep it talking */
    bool has_ping;
    bool has_info;
    struct probe_result result;
};

void shard_probe_init(struct shard_probe *probe, const struct address_list *addresses);

/* Sends what is due, and returns when it next needs to, or NEVER_MS once the result is final. */
int64_t shard_probe_advance(struct shard_probe *probe, int64_t now_ms, struct sink *sink);

void shard_probe_receive(struct shard_probe *probe, const struct datagram *datagram,
                         struct sink *sink);

/* Server lists' queries at a shard, and a hostile shard's replies at a client's probe. */
#include "client/model/shard_status.h"
#include "shardd/runtime/runtime.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

enum {
    MS_PER_VERB = 10
};

struct tally {
    struct sink sink;
    size_t bytes;
};

static void count_bytes(struct sink *sink, const struct route *route, const uint8_t *bytes,
                        size_t size)
{
    CONTAINER_OF(sink, struct tally, sink)->bytes += size;
}

/* No input knows the shard's secret, so none has proved its address. */
static void send_to_shard(struct rig *rig, struct datagram *datagram)
{
    struct tally replies = {{count_bytes}};
    rig->host.sink = &replies.sink;
    runtime_receive(rig->shard, datagram);
    rig->host.sink = &rig->wire;
    assert_true(replies.bytes <= datagram->size);
}

void fuzz_one(struct bit_reader *input)
{
    struct rig *rig = rig_open("", 1, ":memory:");
    struct tally asked = {{count_bytes}};
    struct shard_probe probe;
    int64_t now_ms = rig->now_ms;
    shard_probe_init(&probe, &(struct address_list){{rig_shard_address}, 1});

    for (struct fuzz_step step; fuzz_next_step(input, &step);) {
        struct datagram datagram = {{rig_shard_address}, now_ms, step.bytes, step.size};
        shard_probe_advance(&probe, now_ms, &asked.sink);
        shard_probe_receive(&probe, &datagram, &asked.sink);
        fuzz_assert_clean(probe.result.name);
        fuzz_assert_clean(shard_status_of(&probe.result).words);

        send_to_shard(rig, &datagram);
        now_ms += (int64_t)step.verb * MS_PER_VERB;
    }
    assert_true(asked.bytes < MAX_DATAGRAM);
    rig_close(rig);
}

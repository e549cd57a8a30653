#include "client/native/prober.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "client/native/known_shards.h"
#include "proto/transport/udp.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    PROBE_EVERY_MS = 5000,
    THREAD_STACK_SIZE = 1 << 20, /* the resolver's modules need much */
};

/* The thread's until it lets go. Whichever of the two lets go last frees it. */
struct probe_job {
    _Atomic int holders;
    char address[SHARD_TEXT_SIZE];
    struct shard_probe probe;
    struct udp_sender sender;
    struct udp_receiver receiver;
};

static void let_go(struct probe_job *job)
{
    if (job != NULL && atomic_fetch_sub(&job->holders, 1) == 1) {
        free(job);
    }
}

static void converse(struct probe_job *job, const struct udp_socket *socket)
{
    struct sink *sink = &job->sender.sink;
    udp_sender_init(&job->sender, socket);

    for (int64_t due_ms;
         (due_ms = shard_probe_advance(&job->probe, clock_now_ms(), sink)) != NEVER_MS;) {
        udp_flush(&job->sender);
        poll(&(struct pollfd){.fd = socket->fd, .events = POLLIN}, 1, clock_timeout_ms(due_ms));
        int count = udp_receive(socket, &job->receiver, clock_now_ms());
        for (int i = 0; i < count; i++) {
            shard_probe_receive(&job->probe, &job->receiver.datagrams[i], sink);
        }
    }
}

static void *run_job(void *argument)
{
    struct probe_job *job = argument;
    struct address_list addresses;
    struct udp_socket socket;
    struct error ignored;

    if (!known_shards_resolve(&addresses, job->address, &ignored)) {
        job->probe.result.outcome = PROBE_UNRESOLVED;
    } else if (!udp_open_client(&socket, &ignored)) {
        job->probe.result.outcome = PROBE_SILENT;
    } else {
        shard_probe_init(&job->probe, &addresses);
        converse(job, &socket);
        udp_close(&socket);
    }
    let_go(job);
    return NULL;
}

/* NULL if there is no thread to be had. */
static struct probe_job *start_job(const char *address)
{
    struct probe_job *job = memory_new(1, sizeof *job);
    job->holders = 2;
    TEXT_COPY(job->address, address);

    pthread_t thread;
    if (!thread_start(&thread, THREAD_STACK_SIZE, run_job, job)) {
        free(job);
        return NULL;
    }
    pthread_detach(thread);
    return job;
}

static void follow_shard(struct probed_shard *shard, const char *address, int64_t now_ms)
{
    if (strcmp(shard->address, address) != 0) {
        let_go(shard->job);
        *shard = (struct probed_shard){0};
        TEXT_COPY(shard->address, address);
    }

    if (shard->job != NULL && shard->job->holders == 1) {
        shard->result = shard->job->probe.result;
        let_go(shard->job);
        shard->job = NULL;
    }
    if (shard->job == NULL && address[0] != '\0' && now_ms >= shard->due_ms) {
        shard->due_ms = now_ms + PROBE_EVERY_MS;
        shard->job = start_job(address);
    }
}

void prober_follow(struct prober *prober, const struct options *options, int64_t now_ms,
                   struct probe_result results[RECENT_SHARDS])
{
    for (int i = 0; i < RECENT_SHARDS; i++) {
        follow_shard(&prober->shards[i], options->recent[i], now_ms);
        results[i] = prober->shards[i].result;
    }
}

void prober_close(struct prober *prober)
{
    for (int i = 0; i < RECENT_SHARDS; i++) {
        let_go(prober->shards[i].job);
    }
    *prober = (struct prober){0};
}

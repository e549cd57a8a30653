#include "room/match/match_thread.h"

#include <stdio.h>
#include <sys/prctl.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    PHASE_SLOTS = 8,
    STACK_SIZE = 256 * 1024,
    TICK_NS = NS_PER_S / TICKS_PER_S,
    /* After a longer stall, as when the host was suspended, the lost time isn't played. */
    MAX_CATCH_UP_TICKS = 10,
};

struct match_thread {
    pthread_t thread;
    struct match *match;
    int number;
    struct udp_sender sender;
};

static int64_t next_slot_ns(const struct match_thread *thread, int64_t now_ns)
{
    int64_t phase_ns = (int64_t)(thread->number % PHASE_SLOTS) * TICK_NS / PHASE_SLOTS;
    return now_ns + TICK_NS - (now_ns - phase_ns) % TICK_NS;
}

static void *run(void *argument)
{
    struct match_thread *thread = argument;
    char name[16];
    snprintf(name, sizeof name, "match-%d", thread->number % 100000000);
    prctl(PR_SET_NAME, name);

    struct match_meters *meters = match_meters(thread->match);
    bool running = true;
    for (int64_t due_ns = next_slot_ns(thread, clock_now_ns()); running; due_ns += TICK_NS) {
        clock_sleep_until_ns(due_ns);
        int64_t now_ns = clock_now_ns();
        duration_histogram_add(&meters->tick_lateness, now_ns - due_ns);
        if (now_ns - due_ns > (int64_t)MAX_CATCH_UP_TICKS * TICK_NS) {
            due_ns = next_slot_ns(thread, now_ns) - TICK_NS;
        }

        running =
            match_tick(thread->match, due_ns / NS_PER_MS, now_ns / NS_PER_MS, &thread->sender.sink);
        udp_flush(&thread->sender);
        duration_histogram_add(&meters->tick_time, clock_now_ns() - now_ns);
    }
    return NULL;
}

struct match_thread *match_thread_start(struct match *match, const struct udp_socket *socket,
                                        int number)
{
    struct match_thread *thread = memory_new(1, sizeof *thread);
    thread->match = match;
    thread->number = number;
    udp_sender_init(&thread->sender, socket);

    if (!thread_start(&thread->thread, STACK_SIZE, run, thread)) {
        free(thread);
        return NULL;
    }
    return thread;
}

void match_thread_join(struct match_thread *thread)
{
    pthread_join(thread->thread, NULL);
    free(thread);
}

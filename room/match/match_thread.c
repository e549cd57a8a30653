#include "room/match/match_thread.h"

#include "base/clock.h"
#include "base/fault.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum {
    /* About a millisecond of work for two cores. */
    MATCHES_PER_SLOT = 40,
    STACK_SIZE = 256 * 1024,
    TICK_NS = NS_PER_S / TICKS_PER_S,
    /* After a longer stall, as when the host was suspended, the lost time isn't played. */
    MAX_CATCH_UP_TICKS = 10,
};

/* The thread sleeps on a timer that the main loop can bring forward, so mail or a datagram costs it
 * one wake, at its next tick, and not a second one on arrival. */
struct match_thread {
    pthread_t thread;
    struct match *match;
    int number;
    struct phases *phases;
    int slot;
    struct waker waker;
    struct udp_sender sender; /* the thread's alone */

    pthread_mutex_t lock; /* of the rest */
    int timer_fd;
    int64_t wakes_ns; /* 0 while it is awake */
    bool was_rung;    /* since it woke */
};

static int64_t next_slot_ns(const struct match_thread *thread, int64_t now_ns)
{
    int64_t phase_ns = (int64_t)thread->slot * TICK_NS / PHASE_SLOTS;
    return now_ns + TICK_NS - (now_ns - phase_ns) % TICK_NS;
}

static void set_timer(struct match_thread *thread, int64_t at_ns)
{
    struct itimerspec when = {.it_value = {at_ns / NS_PER_S, at_ns % NS_PER_S}};
    thread->wakes_ns = at_ns;
    timerfd_settime(thread->timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
}

static void wake(struct waker *waker)
{
    struct match_thread *thread = CONTAINER_OF(waker, struct match_thread, waker);
    int64_t slot_ns = next_slot_ns(thread, clock_now_ns());

    pthread_mutex_lock(&thread->lock);
    thread->was_rung = true;
    if (slot_ns < thread->wakes_ns) {
        set_timer(thread, slot_ns);
    }
    pthread_mutex_unlock(&thread->lock);
}

/* Sleeps for at most so many ticks after the last, and returns when it was due to wake. */
static int64_t doze(struct match_thread *thread, int64_t last_ns, int ticks)
{
    pthread_mutex_lock(&thread->lock);
    set_timer(thread, last_ns + (int64_t)(thread->was_rung ? 1 : ticks) * TICK_NS);
    pthread_mutex_unlock(&thread->lock);

    for (uint64_t expiries; read(thread->timer_fd, &expiries, sizeof expiries) < 0;) {
    }

    pthread_mutex_lock(&thread->lock);
    int64_t due_ns = thread->wakes_ns;
    thread->wakes_ns = 0;
    thread->was_rung = false;
    pthread_mutex_unlock(&thread->lock);
    return due_ns;
}

static void run_ticks(void *argument)
{
    struct match_thread *thread = argument;
    char name[16];
    snprintf(name, sizeof name, "match-%d", thread->number % 100000000);
    prctl(PR_SET_NAME, name);

    struct match_meters *meters = match_meters(thread->match);
    int64_t resumes_ns = match_due_ms(thread->match) * NS_PER_MS;
    int64_t last_ns =
        next_slot_ns(thread, resumes_ns != 0 ? resumes_ns + TICK_NS / 2 : clock_now_ns()) - TICK_NS;
    for (int quiet_ticks = 1; quiet_ticks > 0;) {
        /* A wake that was timed just before the last tick may name that tick again. */
        int64_t due_ns = doze(thread, last_ns, quiet_ticks);
        if (due_ns <= last_ns) {
            quiet_ticks = 1;
            continue;
        }

        int ticks = (int)((due_ns - last_ns) / TICK_NS);
        int64_t now_ns = clock_now_ns();
        duration_histogram_add(&meters->tick_lateness, now_ns - due_ns);
        bool stalled = now_ns - due_ns > (int64_t)MAX_CATCH_UP_TICKS * TICK_NS;
        last_ns = stalled ? next_slot_ns(thread, now_ns) - TICK_NS : due_ns;

        quiet_ticks = match_tick(thread->match, ticks, last_ns / NS_PER_MS, now_ns / NS_PER_MS,
                                 &thread->sender.sink);
        udp_flush(&thread->sender);
        duration_histogram_add(&meters->tick_time, clock_now_ns() - now_ns);
    }
}

static void *run(void *argument)
{
    fault_run_as(((struct match_thread *)argument)->number, run_ticks, argument);
    return NULL;
}

/* Fills one slot before it opens another, as far from those in use as can be. */
static int choose_slot(const struct phases *phases)
{
    static const int order[PHASE_SLOTS] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    int best = 0;
    for (int i = 1; i < PHASE_SLOTS && phases->matches[best] >= MATCHES_PER_SLOT; i++) {
        best = phases->matches[order[i]] < phases->matches[best] ? order[i] : best;
    }
    return best;
}

/* A match that was paused keeps its tick phase, to which its clients have set their clocks. */
static int slot_at(int64_t due_ms)
{
    return (int)((due_ms + 1) * NS_PER_MS % TICK_NS * PHASE_SLOTS / TICK_NS);
}

static void destroy(struct match_thread *thread)
{
    thread->phases->matches[thread->slot]--;
    match_set_waker(thread->match, NULL);
    pthread_mutex_destroy(&thread->lock);
    if (thread->timer_fd >= 0) {
        close(thread->timer_fd);
    }
    free(thread);
}

struct match_thread *match_thread_start(struct match *match, const struct udp_socket *socket,
                                        struct phases *phases, int number)
{
    struct match_thread *thread = memory_new(1, sizeof *thread);
    thread->match = match;
    thread->number = number;
    thread->phases = phases;
    thread->slot = match_due_ms(match) != 0 ? slot_at(match_due_ms(match)) : choose_slot(phases);
    phases->matches[thread->slot]++;
    thread->waker.wake = wake;
    thread->timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    pthread_mutex_init(&thread->lock, NULL);
    udp_sender_init(&thread->sender, socket);
    match_set_waker(match, &thread->waker);

    if (thread->timer_fd < 0 || !thread_start(&thread->thread, STACK_SIZE, run, thread)) {
        destroy(thread);
        return NULL;
    }
    return thread;
}

void match_thread_join(struct match_thread *thread)
{
    pthread_join(thread->thread, NULL);
    destroy(thread);
}

#include "gateway/hosting/schedule.h"

#include "base/clock.h"
#include "base/macros.h"
#include "base/memory.h"

enum {
    /* A task may have one part in so many of the time, and 50 ms of it at once. */
    SHARE_PARTS = 10,
    ALLOWANCE_MS = 50 * SHARE_PARTS,
    /* A turn as long as this may have lost the processor to another program. */
    LONG_TURN_NS = NS_PER_MS,
    HURRY_MS = 30,
    FIRST_CAPACITY = 64,
};

static void set_due(struct task *task, int64_t due_ms)
{
    struct schedule *schedule = task->schedule;
    struct appointment *appointment = &schedule->appointments[task->slot];
    appointment->due_ms = MIN(appointment->due_ms, due_ms);
    schedule->first_due_ms = MIN(schedule->first_due_ms, due_ms);
}

static int64_t rest_ends_ms(const struct task *task)
{
    return task->rested_ns / NS_PER_MS - ALLOWANCE_MS;
}

void schedule_add(struct schedule *schedule, struct task *task,
                  void (*run)(struct task *task, int64_t now_ms))
{
    if (schedule->count == schedule->capacity) {
        schedule->capacity = MAX(2 * schedule->capacity, FIRST_CAPACITY);
        schedule->appointments = memory_resize(
            schedule->appointments, (size_t)schedule->capacity * sizeof *schedule->appointments);
    }

    *task = (struct task){.run = run, .schedule = schedule, .slot = schedule->count++};
    schedule->appointments[task->slot] = (struct appointment){NEVER_MS, task};
    set_due(task, 0);
}

void schedule_remove(struct task *task)
{
    if (task->schedule != NULL) {
        task->schedule->appointments[task->slot] = (struct appointment){NEVER_MS, NULL};
        task->schedule = NULL;
    }
}

void schedule_at(struct task *task, int64_t due_ms)
{
    if (due_ms != NEVER_MS) {
        set_due(task, (due_ms + BEAT_MS - 1) / BEAT_MS * BEAT_MS);
    }
}

bool schedule_wake(struct task *task)
{
    set_due(task, 0);
    return rest_ends_ms(task) <= clock_now_ms();
}

/* The thread's own clock takes a system call, so it is read only to check a long turn. */
static int64_t time_spent_ns(struct schedule *schedule, int64_t elapsed_ns)
{
    if (elapsed_ns < LONG_TURN_NS) {
        return elapsed_ns;
    }

    int64_t before_ns = schedule->cpu_ns;
    schedule->cpu_ns = clock_thread_cpu_ns();
    return MIN(elapsed_ns, schedule->cpu_ns - before_ns);
}

/* Returns the time after it. */
static int64_t run_one(struct schedule *schedule, int slot, int64_t now_ns)
{
    struct task *task = schedule->appointments[slot].task;
    int64_t now_ms = now_ns / NS_PER_MS;
    schedule->appointments[slot].due_ms = NEVER_MS;
    if (now_ms < rest_ends_ms(task)) {
        schedule_at(task, rest_ends_ms(task));
        return now_ns;
    }

    task->run(task, now_ms);
    int64_t after_ns = clock_now_ns();
    int64_t spent_ns = time_spent_ns(schedule, after_ns - now_ns);
    if (schedule->appointments[slot].task != NULL) {
        task->rested_ns = MAX(task->rested_ns, now_ns) + spent_ns * SHARE_PARTS;
    }
    return after_ns;
}

static void close_gaps(struct schedule *schedule)
{
    int kept = 0;
    schedule->first_due_ms = NEVER_MS;
    for (int i = 0; i < schedule->count; i++) {
        struct appointment appointment = schedule->appointments[i];
        if (appointment.task == NULL) {
            continue;
        }
        if (kept != i) {
            appointment.task->slot = kept;
            schedule->appointments[kept] = appointment;
        }
        schedule->first_due_ms = MIN(schedule->first_due_ms, appointment.due_ms);
        kept++;
    }
    schedule->count = kept;
}

void schedule_run(struct schedule *schedule)
{
    int64_t now_ns = clock_now_ns();
    int64_t began_ms = now_ns / NS_PER_MS;
    if (began_ms < schedule->first_due_ms) {
        return;
    }

    schedule->cpu_ns = clock_thread_cpu_ns();
    for (int i = 0; i < schedule->count; i++) {
        if (schedule->appointments[i].due_ms <= began_ms) {
            now_ns = run_one(schedule, i, now_ns);
        }
    }
    close_gaps(schedule);
}

void schedule_hurry(struct schedule *schedule, int64_t now_ms)
{
    schedule->hurried_until_ms = now_ms + HURRY_MS;
}

void schedule_destroy(struct schedule *schedule)
{
    free(schedule->appointments);
    *schedule = (struct schedule){0};
}

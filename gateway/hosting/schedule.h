/* Who runs when, among the many connections and games of one thread.
 *
 * Deadlines are put off to the next beat, so that one wake serves many tasks. Each task has a share
 * of the processor, and one that has used it up rests, so nobody's flood delays the others. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    BEAT_MS = 11
};

struct task {
    void (*run)(struct task *task, int64_t now_ms);
    struct schedule *schedule; /* NULL unless it has been added */
    int slot;
    int64_t rested_ns; /* when it will have its whole allowance again */
};

/* A zeroed one is empty. */
struct schedule {
    struct appointment {
        int64_t due_ms;
        struct task *task; /* NULL once removed */
    } * appointments;
    int count;
    int capacity;
    int64_t first_due_ms;
    int64_t cpu_ns; /* the thread's, when last read */
    int64_t hurried_until_ms;
};

/* It first runs at once. */
void schedule_add(struct schedule *schedule, struct task *task,
                  void (*run)(struct task *task, int64_t now_ms));

/* A task may be removed and freed while it runs. One that was never added is left alone. */
void schedule_remove(struct task *task);

/* Has it run no later than the beat after this time. Running forgets every earlier request. */
void schedule_at(struct task *task, int64_t due_ms);

/* Has it run at once, or after its rest. Returns whether it is at once. */
bool schedule_wake(struct task *task);

/* Runs those that are due. */
void schedule_run(struct schedule *schedule);

/* Says that someone is amid an exchange of many steps, each of which shouldn't wait for a beat. */
void schedule_hurry(struct schedule *schedule, int64_t now_ms);
void schedule_destroy(struct schedule *schedule);

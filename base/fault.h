/* Leaves a note of what a thread was working on when the process crashed, for the next to read. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* From now on a fatal signal writes the note to this file, and then takes its course. */
void fault_watch(const char *path);

/* Takes those signals out of a set. A thread that blocked one would die of it without a note. */
void fault_spare_signals(sigset_t *set);

/* What this thread is working on: a number from 1, or 0 for nothing in particular. */
void fault_set_suspect(int32_t suspect);

/* Runs a thread's work under one suspect, with a spare stack on which even an overflow is noted. */
void fault_run_as(int32_t suspect, void (*run)(void *argument), void *argument);

/* The same for a crash on any thread, as when a watchdog is about to end the process. */
void fault_set_culprit(int32_t culprit);

/* False if there is no note. The second removes it. */
bool fault_read_note(const char *path, int32_t *suspect);
void fault_drop_note(const char *path);

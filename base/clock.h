/* The two clocks. Durations and deadlines use the steady one, which a step of the wall clock
 * doesn't move; the wall clock only labels things for people. */
#pragma once

#include <stdint.h>

#define NEVER_MS INT64_MAX

enum {
    MS_PER_S = 1000,
    NS_PER_MS = 1000000,
    NS_PER_S = 1000000000,
    S_PER_MINUTE = 60,
    S_PER_HOUR = 3600,
    S_PER_DAY = 86400,
    DAYS_PER_WEEK = 7,
};

int64_t clock_now_ns(void);
int64_t clock_now_ms(void);
void clock_sleep_until_ns(int64_t due_ns);

/* The processor time that this thread has had. */
int64_t clock_thread_cpu_ns(void);

/* Seconds since 1970. */
int64_t clock_wall_s(void);

enum {
    CLOCK_TEXT_SIZE = 32
};

/* As 2026-12-25T18:00:00Z. */
void clock_format(int64_t wall_s, char text[CLOCK_TEXT_SIZE]);

/* For players, as 2026-12-25 18:00. It is in UTC too. */
void clock_format_minute(int64_t wall_s, char text[CLOCK_TEXT_SIZE]);

/* The timeout to give poll() so that it returns at a deadline. */
int clock_timeout_ms(int64_t deadline_ms);

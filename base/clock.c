#include "base/clock.h"

#include <errno.h>
#include <limits.h>
#include <time.h>

#include "base/macros.h"

int64_t clock_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NS_PER_S + now.tv_nsec;
}

int64_t clock_thread_cpu_ns(void)
{
    struct timespec spent;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    return (int64_t)spent.tv_sec * NS_PER_S + spent.tv_nsec;
}

int64_t clock_now_ms(void)
{
    return clock_now_ns() / NS_PER_MS;
}

void clock_sleep_until_ns(int64_t due_ns)
{
    struct timespec due = {.tv_sec = due_ns / NS_PER_S, .tv_nsec = due_ns % NS_PER_S};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL) == EINTR) {
    }
}

int64_t clock_wall_s(void)
{
    return time(NULL);
}

int clock_timeout_ms(int64_t deadline_ms)
{
    int64_t left_ms = deadline_ms - clock_now_ms();
    return (int)CLAMP(left_ms, 0, INT_MAX);
}

static struct tm split(int64_t wall_s)
{
    struct tm parts = {0};
    gmtime_r(&(time_t){wall_s}, &parts);
    return parts;
}

void clock_format(int64_t wall_s, char text[CLOCK_TEXT_SIZE])
{
    struct tm parts = split(wall_s);
    strftime(text, CLOCK_TEXT_SIZE, "%Y-%m-%dT%H:%M:%SZ", &parts);
}

void clock_format_minute(int64_t wall_s, char text[CLOCK_TEXT_SIZE])
{
    struct tm parts = split(wall_s);
    strftime(text, CLOCK_TEXT_SIZE, "%Y-%m-%d %H:%M", &parts);
}

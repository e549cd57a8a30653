/* One line per event on standard error, safe from any thread. Every line is cleaned as text, so
 * nothing that a player typed can forge a line or reach a terminal as a control. */
#pragma once

#include <stdint.h>

#include "base/macros.h"

/* The values are syslog's priorities, which journald reads from the start of a line. */
enum log_level {
    LOG_LEVEL_ERROR = 3,
    LOG_LEVEL_WARNING = 4,
    LOG_LEVEL_INFO = 6
};

/* Hides lines less urgent than this. Call it before starting threads. */
void log_set_level(enum log_level level);

PRINTF_LIKE(2, 3) void log_write(enum log_level level, const char *format, ...);

#define log_error(...) log_write(LOG_LEVEL_ERROR, __VA_ARGS__)
#define log_warning(...) log_write(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_info(...) log_write(LOG_LEVEL_INFO, __VA_ARGS__)

/* For trouble that can recur without end. A zeroed one is ready, and any thread may use it. */
struct log_limit {
    _Atomic int64_t quiet_until_ms;
    _Atomic int64_t left_out;
};

/* Writes at most one line a minute for each limit, which says how many were left out before it. */
PRINTF_LIKE(3, 4)
void log_limited(struct log_limit *limit, enum log_level level, const char *format, ...);

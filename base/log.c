#include "base/log.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"

enum {
    LINE_SIZE = 1024,
    QUIET_MS = 60 * MS_PER_S
};

static enum log_level shown_level = LOG_LEVEL_INFO;

void log_set_level(enum log_level level)
{
    shown_level = level;
}

static const char *level_label(enum log_level level)
{
    switch (level) {
    case LOG_LEVEL_ERROR:
        return "error: ";
    case LOG_LEVEL_WARNING:
        return "warning: ";
    default:
        return "";
    }
}

void log_write(enum log_level level, const char *format, ...)
{
    if (level > shown_level) {
        return;
    }

    char text[LINE_SIZE];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);

    if (getenv("JOURNAL_STREAM") != NULL) {
        fprintf(stderr, "<%d>%s\n", (int)level, text);
        return;
    }

    char stamp[CLOCK_TEXT_SIZE];
    clock_format(clock_wall_s(), stamp);
    fprintf(stderr, "%s %s%s\n", stamp, level_label(level), text);
}

void log_limited(struct log_limit *limit, enum log_level level, const char *format, ...)
{
    int64_t now_ms = clock_now_ms();
    int64_t until_ms = limit->quiet_until_ms;
    if (now_ms < until_ms ||
        !atomic_compare_exchange_strong(&limit->quiet_until_ms, &until_ms, now_ms + QUIET_MS)) {
        limit->left_out++;
        return;
    }

    char text[LINE_SIZE];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);

    int64_t left_out = atomic_exchange(&limit->left_out, 0);
    if (left_out > 0) {
        TEXT_APPEND(text, " (and %" PRId64 " more like it)", left_out);
    }
    log_write(level, "%s", text);
}

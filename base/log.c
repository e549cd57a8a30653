#include "base/log.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"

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

    char text[1024];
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

#include "shardd/records/period.h"

#include <string.h>
#include <strings.h>
#include <time.h>

enum {
    DAY_S = 86400,
    DAYS_PER_WEEK = 7
};

static const struct {
    const char *name;
    const char *format;
} lengths[PERIOD_LENGTHS] = {
    [PERIOD_DAY] = {"day", "%Y-%m-%d"},
    [PERIOD_WEEK] = {"week", "%Y-%m-%d/week"},
    [PERIOD_MONTH] = {"month", "%Y-%m"},
    [PERIOD_YEAR] = {"year", "%Y"},
};

struct period period_at(enum period_length length, int64_t wall_s)
{
    struct tm parts;
    time_t when = (time_t)wall_s;
    gmtime_r(&when, &parts);
    if (length == PERIOD_WEEK) {
        when -= (time_t)((parts.tm_wday + DAYS_PER_WEEK - 1) % DAYS_PER_WEEK) * DAY_S;
        gmtime_r(&when, &parts);
    }

    struct period period;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    strftime(period.key, sizeof period.key, lengths[length].format, &parts);
#pragma GCC diagnostic pop
    return period;
}

bool period_parse(struct period *period, const char *text, int64_t now_s)
{
    for (enum period_length length = 0; length < PERIOD_LENGTHS; length++) {
        struct tm parts = {.tm_mday = 1};
        const char *rest = strptime(text, lengths[length].format, &parts);
        int day = parts.tm_mday;

        if (strcasecmp(text, lengths[length].name) == 0) {
            *period = period_at(length, now_s);
            return true;
        }
        if (rest != NULL && *rest == '\0' && parts.tm_year >= 70) {
            /* A day that its month lacks would move on into the next. */
            *period = period_at(length, timegm(&parts));
            return parts.tm_mday == day;
        }
    }
    return false;
}

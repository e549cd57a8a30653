#include "shardd/records/period.h"

#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/clock.h"

static const struct {
    const char *name;
    const char *format;
    int days;
    int months;
} lengths[PERIOD_LENGTHS] = {
    [PERIOD_DAY] = {"day", "%Y-%m-%d", .days = 1},
    [PERIOD_WEEK] = {"week", "%Y-%m-%d/week", .days = DAYS_PER_WEEK},
    [PERIOD_MONTH] = {"month", "%Y-%m", .months = 1},
    [PERIOD_YEAR] = {"year", "%Y", .months = 12},
};

struct period period_at(enum period_length length, int64_t wall_s)
{
    struct tm at;
    time_t when = (time_t)wall_s;
    gmtime_r(&when, &at);

    const int days_in[PERIOD_LENGTHS] = {
        [PERIOD_WEEK] = (at.tm_wday + DAYS_PER_WEEK - 1) % DAYS_PER_WEEK,
        [PERIOD_MONTH] = at.tm_mday - 1,
        [PERIOD_YEAR] = at.tm_yday,
    };
    struct tm parts = {
        .tm_year = at.tm_year, .tm_mon = at.tm_mon, .tm_mday = at.tm_mday - days_in[length]};
    struct period period = {.length = length, .start_s = timegm(&parts)};

    struct tm next = parts;
    next.tm_mday += lengths[length].days;
    next.tm_mon += lengths[length].months;
    period.end_s = timegm(&next);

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

#include "web/pages/filters.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/macros.h"

enum {
    DIGITS_IN_GROUP = 3,
    DAYS_OF_AGO = 30, /* anything older is given its date */
};

/* One part of a path, or the value of an argument. */
static void percent_encode(const char *text, char result[FILTER_TEXT_SIZE])
{
    const char *end = result + FILTER_TEXT_SIZE - sizeof "%00";
    for (; *text != '\0' && result < end; text++) {
        unsigned char byte = (unsigned char)*text;
        if ((isascii(byte) && isalnum(byte)) || strchr("-._~", byte) != NULL) {
            *result++ = *text;
        } else {
            result += snprintf(result, sizeof "%00", "%%%02X", byte);
        }
    }
    *result = '\0';
}

/* A player's or a room's name, as the last part of a path. A browser takes . and .. for folders,
 * however they are encoded, so those get full-width dots, which spell the same name. */
static void encode_name(const char *text, char result[FILTER_TEXT_SIZE])
{
    if (strcmp(text, ".") == 0) {
        text = "\uff0e";
    } else if (strcmp(text, "..") == 0) {
        text = "\uff0e\uff0e";
    }
    percent_encode(text, result);
}

static void capitalise(const char *text, char result[FILTER_TEXT_SIZE])
{
    snprintf(result, FILTER_TEXT_SIZE, "%s", text);
    if (result[0] >= 'a' && result[0] <= 'z') {
        result[0] = (char)(result[0] - 'a' + 'A');
    }
}

/* 12,345 */
static void group_digits(const char *text, char result[FILTER_TEXT_SIZE])
{
    size_t left = strnlen(text, FILTER_TEXT_SIZE / 2);
    for (; left > 0; left--, text++) {
        *result++ = *text;
        if (left > 1 && left % DIGITS_IN_GROUP == 1 && *text != '-') {
            *result++ = ',';
        }
    }
    *result = '\0';
}

static void round_to_tenths(const char *text, char result[FILTER_TEXT_SIZE])
{
    /* Adding zero turns -0 into 0. */
    snprintf(result, FILTER_TEXT_SIZE, "%.1f", round(strtod(text, NULL) * 10) / 10 + 0.0);
}

/* Of a share from 0 to 1, without the sign. */
static void to_percent(const char *text, char result[FILTER_TEXT_SIZE])
{
    snprintf(result, FILTER_TEXT_SIZE, "%ld", lround(strtod(text, NULL) * 100));
}

static void describe_seconds(const char *text, char result[FILTER_TEXT_SIZE])
{
    long seconds = lround(strtod(text, NULL));
    if (seconds >= 100L * S_PER_HOUR) {
        snprintf(result, FILTER_TEXT_SIZE, "%ld h", seconds / S_PER_HOUR);
    } else if (seconds >= S_PER_HOUR) {
        snprintf(result, FILTER_TEXT_SIZE, "%ld h %ld min", seconds / S_PER_HOUR,
                 seconds % S_PER_HOUR / S_PER_MINUTE);
    } else if (seconds >= S_PER_MINUTE) {
        snprintf(result, FILTER_TEXT_SIZE, "%ld min", seconds / S_PER_MINUTE);
    } else {
        snprintf(result, FILTER_TEXT_SIZE, "%ld s", seconds);
    }
}

/* The rest take a time as 2026-12-25T18:00:00Z. */
static struct tm read_time(const char *text)
{
    struct tm parts = {.tm_mday = 1};
    strptime(text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return parts;
}

static void name_day(const char *text, char result[FILTER_TEXT_SIZE])
{
    struct tm parts = read_time(text);
    int length = snprintf(result, FILTER_TEXT_SIZE, "%d ", parts.tm_mday);
    strftime(result + length, (size_t)(FILTER_TEXT_SIZE - length), "%b %Y", &parts);
}

static void name_hour(const char *text, char result[FILTER_TEXT_SIZE])
{
    struct tm parts = read_time(text);
    strftime(result, FILTER_TEXT_SIZE, "%H:%M UTC", &parts);
}

/* "3 hours ago", or "in 12 days". */
static void relate_to_now(const char *text, char result[FILTER_TEXT_SIZE])
{
    static const struct {
        const char *name;
        long seconds;
        long least;
    } units[] = {{"day", S_PER_DAY, 2}, {"hour", S_PER_HOUR, 2}, {"minute", S_PER_MINUTE, 1}};

    struct tm parts = read_time(text);
    long ahead_s = timegm(&parts) - clock_wall_s();
    if (ahead_s < -(long)DAYS_OF_AGO * S_PER_DAY) {
        name_day(text, result);
        return;
    }

    for (int i = 0; i < COUNT_OF(units); i++) {
        if (labs(ahead_s) >= units[i].least * units[i].seconds) {
            long count = (labs(ahead_s) + units[i].seconds / 2) / units[i].seconds;
            snprintf(result, FILTER_TEXT_SIZE, "%s%ld %s%s%s", ahead_s > 0 ? "in " : "", count,
                     units[i].name, count == 1 ? "" : "s", ahead_s > 0 ? "" : " ago");
            return;
        }
    }
    snprintf(result, FILTER_TEXT_SIZE, "%s", ahead_s > 0 ? "in a moment" : "just now");
}

const struct filter filters[] = {
    {"url", percent_encode},
    {"url_name", encode_name},
    {"capital", capitalise},
    {"grouped", group_digits},
    {"tenths", round_to_tenths},
    {"percent", to_percent},
    {"duration", describe_seconds},
    {"date", name_day},
    {"clock", name_hour},
    {"from_now", relate_to_now},
    {NULL},
};

const struct filter *filter_find(const char *name)
{
    const struct filter *filter = filters;
    while (filter->name != NULL && strcmp(filter->name, name) != 0) {
        filter++;
    }
    return filter;
}

#include "shardd/standing/calendar.h"

#include <regex.h>
#include <string.h>
#include <strings.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/text.h"

enum {
    S_PER_WEEK = DAYS_PER_WEEK * S_PER_DAY,
    LARGEST_OFFSET_HOURS = 14,
};

#define EXAMPLES "2027-01-08T19:00Z, 2027-01-08T20:00+01:00 or 2027-01-08 20:00 Europe/Berlin"

/* Each enum numbers the groups of the pattern above it. */
static const char time_pattern[] =
    "^([0-9]{4})-?([0-9]{2})-?([0-9]{2})[T ] *([0-9]{1,2}):?([0-9]{2})"
    "(:?([0-9]{2})([.,][0-9]+)?)? *(.*)$";
enum time_group {
    YEAR = 1,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND = 7,
    ZONE = 9,
    TIME_GROUPS
};

static const char offset_pattern[] = "^(Z|UTC|GMT)? *(([+-])([0-9]{1,2})(:?([0-5][0-9]))?)?$";
enum offset_group {
    SIGN = 3,
    OFFSET_HOURS,
    OFFSET_MINUTES = 6,
    OFFSET_GROUPS
};

static bool matches(const char *pattern, const char *text, regmatch_t *groups, size_t count)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE) != 0) {
        return false;
    }

    bool is_match = regexec(&compiled, text, count, groups, 0) == 0;
    regfree(&compiled);
    return is_match;
}

/* 0 for a group that was left out. */
static int number_at(const char *text, regmatch_t group)
{
    int number = 0;
    for (regoff_t i = group.rm_so; i < group.rm_eo; i++) {
        number = 10 * number + text[i] - '0';
    }
    return number;
}

static bool read_offset(char zone[ZONE_NAME_SIZE], const char *text)
{
    regmatch_t groups[OFFSET_GROUPS];
    if (!matches(offset_pattern, text, groups, OFFSET_GROUPS)) {
        return false;
    }

    int hours = number_at(text, groups[OFFSET_HOURS]);
    if (groups[SIGN].rm_so < 0) {
        text_copy(zone, ZONE_NAME_SIZE, "UTC");
    } else {
        text_format(zone, ZONE_NAME_SIZE, "GMT%c%02d:%02d", text[groups[SIGN].rm_so], hours,
                    number_at(text, groups[OFFSET_MINUTES]));
    }
    return hours <= LARGEST_OFFSET_HOURS;
}

/* Not abbreviations, which mean several things: to ICU, BST is Bangladesh. */
static bool read_place(char zone[ZONE_NAME_SIZE], const char *text)
{
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *zones = ucal_openTimeZones(&status);
    const char *name = uenum_next(zones, NULL, &status);
    while (name != NULL && (strchr(name, '/') == NULL || strcasecmp(name, text) != 0)) {
        name = uenum_next(zones, NULL, &status);
    }

    bool is_found = name != NULL;
    text_copy(zone, ZONE_NAME_SIZE, is_found ? name : "");
    uenum_close(zones);
    return is_found;
}

static UCalendar *open_calendar(const char *zone, UErrorCode *status)
{
    UChar wide[ZONE_NAME_SIZE];
    u_strFromUTF8(wide, ZONE_NAME_SIZE, NULL, zone, -1, status);
    return ucal_open(wide, -1, "en_US_POSIX", UCAL_GREGORIAN, status);
}

static bool read_moment(struct timetable *timetable, const char *text, const regmatch_t *groups)
{
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = open_calendar(timetable->zone, &status);
    if (U_FAILURE(status)) {
        return false;
    }

    ucal_clear(calendar);
    ucal_setAttribute(calendar, UCAL_LENIENT, false);
    ucal_setDateTime(calendar, number_at(text, groups[YEAR]), number_at(text, groups[MONTH]) - 1,
                     number_at(text, groups[DAY]), number_at(text, groups[HOUR]),
                     number_at(text, groups[MINUTE]), number_at(text, groups[SECOND]), &status);
    timetable->starts_s = (int64_t)(ucal_getMillis(calendar, &status) / MS_PER_S);
    ucal_close(calendar);
    return U_SUCCESS(status);
}

bool calendar_parse(struct timetable *timetable, const char *text, struct error *error)
{
    regmatch_t groups[TIME_GROUPS];
    if (!matches(time_pattern, text, groups, TIME_GROUPS)) {
        return FAIL(error, "'%s' is not a date and time; write it as " EXAMPLES, text);
    }

    const char *zone = text + groups[ZONE].rm_so;
    if (zone[0] == '\0') {
        return FAIL(error, "'%s' has no time zone; write it as " EXAMPLES, text);
    }
    if (!read_offset(timetable->zone, zone) && !read_place(timetable->zone, zone)) {
        return FAIL(error, "'%s' is not a known time zone; write the time as " EXAMPLES, zone);
    }
    return read_moment(timetable, text, groups) ||
           FAIL(error, "the calendar or the clocks of that zone have no '%s'", text);
}

/* Counted from the first, so that an hour which one spring skips doesn't move all the later ones.
 */
int64_t calendar_next_week(const struct timetable *timetable, int64_t after_s)
{
    int64_t since_s = timetable->weekly_since_s;
    if (since_s == 0) {
        return 0;
    }

    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = open_calendar(timetable->zone, &status);
    int64_t next_s = 0;
    for (int64_t weeks = (after_s - since_s) / S_PER_WEEK; U_SUCCESS(status) && next_s <= after_s;
         weeks++) {
        ucal_setMillis(calendar, (UDate)since_s * MS_PER_S, &status);
        ucal_add(calendar, UCAL_DATE, (int32_t)(weeks * DAYS_PER_WEEK), &status);
        next_s = (int64_t)(ucal_getMillis(calendar, &status) / MS_PER_S);
    }
    ucal_close(calendar);
    return U_SUCCESS(status) ? next_s : 0;
}

void calendar_format_span(int64_t span_s, char text[SPAN_TEXT_SIZE])
{
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"day", S_PER_DAY}, {"hour", S_PER_HOUR}, {"minute", S_PER_MINUTE}, {"second", 1}};

    int unit = 0;
    while (unit < COUNT_OF(units) - 1 && span_s < 2 * units[unit].seconds) {
        unit++;
    }
    int count = (int)CLAMP(span_s, 0, INT32_MAX);
    count = (int)((count + units[unit].seconds / 2) / units[unit].seconds);
    text_format(text, SPAN_TEXT_SIZE, "%d %s%s", count, units[unit].name, count == 1 ? "" : "s");
}

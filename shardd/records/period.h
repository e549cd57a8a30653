/* The days, weeks, months and years, in UTC, that the table player_periods counts by. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* For messages. */
#define PERIOD_EXAMPLES "day, week, month, year, 2026-12-25, 2026-12-25/week, 2026-12, 2026"

enum period_length {
    PERIOD_DAY,
    PERIOD_WEEK,
    PERIOD_MONTH,
    PERIOD_YEAR,
    PERIOD_LENGTHS
};

struct period {
    char key[24];
    enum period_length length;
    int64_t start_s;
    int64_t end_s; /* when the next one starts */
};

struct period period_at(enum period_length length, int64_t wall_s);

/* Takes day, week, month or year for the present one, or 2026-12-25, 2026-12-25/week, 2026-12,
 * 2026. */
bool period_parse(struct period *period, const char *text, int64_t now_s);

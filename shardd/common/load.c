#include "shardd/common/load.h"

#include "base/log.h"
#include "base/macros.h"

enum {
    /* Ticks run late before the processor is full, and a match's cost varies. */
    EASY_PERCENT = 60,
    BUSY_PERCENT = 75,
    SWAMPED_PERCENT = 90,

    /* Each reading admits this small a part of the matches that there seems to be room for. */
    RAMP_READINGS = 8,
    FIRST_STARTS = 8, /* before there is any reading */
    LEAST_STARTS = 2,
    MOST_STARTS = 50,

    /* One stall spoils two readings at most, however long it lasts. */
    LATE_SPAN = 8,
    LATE_READINGS = 5,

    /* Longer, since a rush of logins is busy too, and passes. Starts wait meanwhile. */
    BUSY_SPAN = 20,
    BUSY_READINGS = 12,

    CALM_SPAN = 10,
    LONG_CALM_SPAN = 60,

    /* Of the ceiling. */
    LOWERED_PERCENT = 90,
    RELIEVED_PERCENT = 80,
    RAISED_PERCENT = 2,
};

static void note(uint64_t *history, bool happened)
{
    *history = *history << 1 | (happened ? 1 : 0);
}

static int count_in(uint64_t history, int span)
{
    return __builtin_popcountll(history & ((UINT64_C(1) << span) - 1));
}

static bool was_just_late(const struct load *load)
{
    return count_in(load->history.late, 1) > 0;
}

static bool stays_late(const struct load *load)
{
    return count_in(load->history.late, LATE_SPAN) >= LATE_READINGS;
}

static bool is_suffering(const struct load *load)
{
    return count_in(load->history.late | load->history.swamped, LATE_SPAN) >= LATE_READINGS;
}

/* A shard that ran late with time to spare, as under a quota, knows its limit only by its ceiling.
 * It would run late again at once if a short calm were enough. */
static bool has_recovered(const struct load *load)
{
    bool is_relieved = load->matches * 100 < load->ceiling * RELIEVED_PERCENT ||
                       count_in(load->history.late, LONG_CALM_SPAN) < LATE_READINGS;
    return is_relieved && count_in(load->history.uneasy, CALM_SPAN) == 0 &&
           count_in(load->history.late, CALM_SPAN) <= 1;
}

static enum load_level next_level(const struct load *load)
{
    switch (load->level) {
    case LOAD_NORMAL:
        return stays_late(load) || count_in(load->history.busy, BUSY_SPAN) >= BUSY_READINGS
                   ? LOAD_HOLDS_MATCHES
                   : LOAD_NORMAL;
    case LOAD_HOLDS_MATCHES:
        if (load->readings_at_level < LATE_SPAN) {
            return LOAD_HOLDS_MATCHES;
        }
        if (is_suffering(load)) {
            return LOAD_HOLDS_LOGINS;
        }
        return has_recovered(load) ? LOAD_NORMAL : LOAD_HOLDS_MATCHES;
    default:
        /* Those who were turned away come back, so a calm that is due to their absence is short. */
        return count_in(load->history.late | load->history.swamped, LONG_CALM_SPAN) <= 2 ||
                       has_recovered(load)
                   ? LOAD_HOLDS_MATCHES
                   : LOAD_HOLDS_LOGINS;
    }
}

static void enter_level(struct load *load, enum load_level level)
{
    if (level == load->level) {
        return;
    }

    if (level > load->level) {
        load->ceiling = stays_late(load) ? load->matches * LOWERED_PERCENT / 100 : load->matches;
        log_warning("overloaded with %d matches, using %d%% of the processor time to be had%s: %s",
                    load->matches, load->busy_percent, stays_late(load) ? " and running late" : "",
                    load_level_words(level));
    } else if (level == LOAD_NORMAL) {
        /* Or what led to the overload would count towards the next. */
        load->history.busy = 0;
        log_info("no longer overloaded");
    } else {
        log_info("admitting logins again, but still %s", load_level_words(level));
    }
    load->level = level;
    load->readings_at_level = 0;
    load->level_changes++;
}

static int starts_to_admit(const struct load *load)
{
    if (was_just_late(load) || load->busy_percent >= BUSY_PERCENT) {
        return 0;
    }

    /* A match costs its full share only once its countdown is over, so the cost of one is judged as
     * if the young ones were free. */
    int grown = load->matches - load->young;
    int spare = grown * BUSY_PERCENT / MAX(load->busy_percent, 1) - load->matches;
    return CLAMP(spare / RAMP_READINGS, LEAST_STARTS, MOST_STARTS);
}

/* What set the ceiling may have passed, as a rush of logins does. But it may have been a limit that
 * only lateness shows, so this goes slowly. */
static void raise_ceiling_if_calm(struct load *load)
{
    if (count_in(load->history.late | load->history.uneasy, CALM_SPAN) == 0) {
        int step = MAX(load->matches * RAISED_PERCENT / 100, 1);
        load->ceiling = MAX(load->ceiling, load->matches + step);
    }
}

void load_take_reading(struct load *load, const struct load_reading *reading)
{
    load->busy_percent = (load->busy_percent + reading->busy_percent + 1) / 2;
    load->matches = reading->matches;
    load->starting = reading->starting;
    load->young = load->young * (RAMP_READINGS - 1) / RAMP_READINGS;
    load->readings_at_level = MIN(load->readings_at_level + 1, LONG_CALM_SPAN);

    note(&load->history.late, reading->is_late);
    note(&load->history.uneasy, load->busy_percent >= EASY_PERCENT);
    note(&load->history.busy, load->busy_percent >= BUSY_PERCENT);
    note(&load->history.swamped, load->busy_percent >= SWAMPED_PERCENT);

    enter_level(load, next_level(load));
    raise_ceiling_if_calm(load);
    load->starts_left = starts_to_admit(load);
}

void load_rest(struct load *load)
{
    enter_level(load, LOAD_NORMAL);
    *load = (struct load){.starts_left = FIRST_STARTS, .level_changes = load->level_changes};
}

enum start_verdict load_ask_start(struct load *load, bool is_rematch)
{
    /* Its place was counted all along. But rooms that play for ever must not keep a shard late. */
    if (is_rematch) {
        return load->level == LOAD_HOLDS_LOGINS && was_just_late(load) ? START_LATER : START_NOW;
    }

    if (load->level == LOAD_HOLDS_LOGINS ||
        (load->level == LOAD_HOLDS_MATCHES && load->matches >= load->ceiling)) {
        return START_REFUSED;
    }
    if (load->starts_left == 0) {
        bool is_stopped = was_just_late(load) || load->busy_percent >= BUSY_PERCENT;
        return load_is_overloaded(load) && is_stopped ? START_REFUSED : START_LATER;
    }

    load->starts_left--;
    load->matches++;
    load->young++;
    load->starting = MAX(load->starting - 1, 0);
    return START_NOW;
}

bool load_has_place(const struct load *load)
{
    return load->level == LOAD_NORMAL ||
           (load->level == LOAD_HOLDS_MATCHES && starts_to_admit(load) > 0 &&
            load->matches + load->starting < load->ceiling);
}

void load_promise_place(struct load *load)
{
    load->starting++;
}

bool load_is_strained(const struct load *load)
{
    return load_is_overloaded(load) || count_in(load->history.late, LATE_SPAN) > 2;
}

const char *load_level_words(enum load_level level)
{
    static const char *const words[] = {
        [LOAD_NORMAL] = "admitting everyone",
        [LOAD_HOLDS_MATCHES] = "refusing new matches",
        [LOAD_HOLDS_LOGINS] = "refusing new matches and logins",
    };
    return words[level];
}

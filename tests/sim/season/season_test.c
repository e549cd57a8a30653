/* Seasons of the shipped campaign on shards of several sizes. HULLDOWN_SEASONS=n plays n of each,
 * which makes the table in docs/campaigns.md and narrows the test of fairness. */
#include <math.h>

#include "tests/sim/season/season.h"
#include "tests/support/test.h"

enum {
    FEW_SEASONS = 200,
    TIRELESS_CROWD_COST = 40 /* as many seasons of any other kind */
};

struct summary {
    int seasons;
    int wins[TEAM_SIDES];
    int conquests;
    int ends_in_first_day;
    double shortest_days;
    double median_days;
    int battles;
    int battles_between_people;
    double days;
    int captures;
    int fewest_captures;
    int most_captures_in_first_day;
};

static int season_count(void)
{
    const char *count = getenv("HULLDOWN_SEASONS");
    return count != NULL ? MAX((int)strtol(count, NULL, 10), 1) : FEW_SEASONS;
}

static void add_season(struct summary *summary, const struct season_record *record)
{
    if (record->winner != NO_SIDE) {
        summary->wins[record->winner]++;
    }
    if (record->is_conquest) {
        summary->conquests++;
    }
    if (record->days < 1) {
        summary->ends_in_first_day++;
    }
    summary->days += record->days;
    summary->battles += record->battles;
    summary->battles_between_people += record->battles_between_people;
    summary->captures += record->captures;
    summary->fewest_captures = MIN(summary->fewest_captures, record->captures);
    summary->most_captures_in_first_day =
        MAX(summary->most_captures_in_first_day, record->captures_in_first_day);
}

static int compare_days(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static void print_summary(const struct summary *summary)
{
    print_message("won %d:%d, %d%% by conquest; %.1f days at least, median %.1f, %d under one; "
                  "%.1f battles a day, %.0f%% between people; "
                  "%.1f captures a day, at least %d a season and at most %d in its first day\n",
                  summary->wins[0], summary->wins[1],
                  summary->conquests * 100 / MAX(summary->seasons, 1), summary->shortest_days,
                  summary->median_days, summary->ends_in_first_day,
                  summary->battles / summary->days,
                  100.0 * summary->battles_between_people / summary->battles,
                  summary->captures / summary->days, summary->fewest_captures,
                  summary->most_captures_in_first_day);
}

static struct summary play_seasons(struct population population, int count)
{
    struct summary summary = {count, .fewest_captures = INT32_MAX};
    double *days = test_alloc((size_t)summary.seasons * sizeof *days);
    for (int i = 0; i < summary.seasons; i++) {
        struct season_record record =
            season_play(&test_catalog()->campaign, population, (uint64_t)i + 1);
        add_season(&summary, &record);
        days[i] = record.days;
    }

    qsort(days, (size_t)summary.seasons, sizeof *days, compare_days);
    summary.shortest_days = days[0];
    summary.median_days = days[summary.seasons / 2];
    print_summary(&summary);
    return summary;
}

/* Within 5 points of a half, or as near as so many seasons can show: three standard errors. */
static void assert_is_fair(const struct summary *summary)
{
    double decided = summary->wins[0] + summary->wins[1];
    double margin = MAX(0.05, 3 * 0.5 / sqrt(decided));
    assert_between(summary->wins[0] / decided, 0.5 - margin, 0.5 + margin);
}

TEST(one_person_moves_the_front_for_either_faction)
{
    struct summary summary = play_seasons((struct population){1}, season_count());
    assert_is_fair(&summary);
    assert_between(summary.fewest_captures, 3, INT32_MAX);
    assert_between(summary.median_days, 7, SEASON_DAYS);
}

TEST(ten_people_move_the_front_daily_and_neither_faction_is_favoured)
{
    struct summary summary = play_seasons((struct population){10}, season_count());
    assert_is_fair(&summary);
    assert_between(summary.captures / summary.days, 1, INT32_MAX);
    assert_between(summary.ends_in_first_day, 0, 0.02 * summary.seasons);
    assert_between(summary.median_days, 7, SEASON_DAYS);
}

TEST(a_crowd_moves_the_front_daily_for_weeks_and_neither_faction_is_favoured)
{
    struct summary summary = play_seasons((struct population){200}, season_count());
    assert_is_fair(&summary);
    assert_between(summary.captures / summary.days, 1, INT32_MAX);
    assert_between(summary.ends_in_first_day, 0, 0.02 * summary.seasons);
    assert_between(summary.median_days, 14, SEASON_DAYS);
}

TEST(one_person_who_never_sleeps_cannot_paint_the_map_overnight)
{
    struct summary summary = play_seasons(
        (struct population){1, .is_tireless = true, .is_skilled = true}, season_count());
    assert_between(summary.most_captures_in_first_day, 1, 4);
    assert_between(summary.shortest_days, 2, SEASON_DAYS);
}

TEST(a_crowd_that_never_sleeps_needs_thousands_of_battles_a_season)
{
    struct summary summary = play_seasons((struct population){200, .is_tireless = true},
                                          MAX(season_count() / TIRELESS_CROWD_COST, 1));
    assert_between((double)summary.battles / summary.seasons, 2000, INT32_MAX);
}

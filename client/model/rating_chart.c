#include "client/model/rating_chart.h"

#include "base/clock.h"
#include "base/text.h"

/* A rating that has hardly moved shouldn't look as if it had swung wildly. */
static const double least_span = 1;

static double rating_of(const struct rating_point *point)
{
    return (double)point->rating_hundredths / 100;
}

static void format_day(char day[CHART_LABEL_SIZE], int64_t wall_s)
{
    char stamp[CLOCK_TEXT_SIZE];
    clock_format(wall_s, stamp);
    text_format(day, CHART_LABEL_SIZE, "%.10s", stamp);
}

void rating_chart_build(struct rating_chart *chart, const struct player_profile *profile)
{
    const struct rating_point *points = profile->ratings;
    *chart = (struct rating_chart){.count = profile->ratings_count};
    if (chart->count == 0) {
        return;
    }

    double low = rating_of(&points[0]);
    double high = low;
    for (int i = 1; i < chart->count; i++) {
        low = MIN(low, rating_of(&points[i]));
        high = MAX(high, rating_of(&points[i]));
    }

    double span = MAX(high - low, least_span);
    for (int i = 0; i < chart->count; i++) {
        chart->heights[i] = (float)((rating_of(&points[i]) - low) / span);
    }
    TEXT_FORMAT(chart->low, "%.1f", low);
    TEXT_FORMAT(chart->high, "%.1f", low + span);
    format_day(chart->first_day, points[0].time);
    format_day(chart->last_day, points[chart->count - 1].time);
}

float rating_chart_height(const struct rating_chart *chart, float across)
{
    float place = across * (float)(chart->count - 1);
    int before = CLAMP((int)place, 0, chart->count - 2);
    float rise = chart->heights[before + 1] - chart->heights[before];
    return chart->heights[before] + rise * (place - (float)before);
}

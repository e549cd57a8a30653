#include "web/pages/period_words.h"

#include "base/clock.h"

static const char *const lengths[PERIOD_LENGTHS] = {
    [PERIOD_DAY] = "day", [PERIOD_WEEK] = "week", [PERIOD_MONTH] = "month", [PERIOD_YEAR] = "year"};

static bool is_present(const struct period *period, int64_t now_s)
{
    return period->start_s <= now_s && now_s < period->end_s;
}

static json_t *key_at(enum period_length length, int64_t wall_s, int64_t now_s)
{
    struct period period = period_at(length, wall_s);
    return json_string(is_present(&period, now_s) ? lengths[length] : period.key);
}

json_t *period_words(const struct period *period, int64_t now_s)
{
    enum period_length length = period->length;
    char start[CLOCK_TEXT_SIZE];
    clock_format(period->start_s, start);
    return json_pack("{so ss sb ss so? so?}", "key", key_at(length, period->start_s, now_s),
                     "length", lengths[length], "is_present", is_present(period, now_s), "start",
                     start, "earlier",
                     period->start_s > 0 ? key_at(length, period->start_s - 1, now_s) : NULL,
                     "later", period->end_s <= now_s ? key_at(length, period->end_s, now_s) : NULL);
}

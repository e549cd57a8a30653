#include "web/pages/activity_page.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/macros.h"
#include "shardd/stats/activity.h"
#include "shardd/stats/balance.h"
#include "web/charts/plot.h"
#include "web/pages/asset_names.h"
#include "web/pages/page.h"
#include "web/pages/period_words.h"

enum {
    RECENT_DAYS = 30,
    MOST_SLOTS = 366,
    MOST_TABLE_ROWS = 31,
};

/* Which slots have a label under them. */
static const struct {
    int slot_s;
    int first;
    int every;
} axes[PERIOD_LENGTHS] = {
    [PERIOD_DAY] = {S_PER_HOUR, 0, 6},
    [PERIOD_WEEK] = {S_PER_DAY, 0, 1},
    [PERIOD_MONTH] = {S_PER_DAY, 1, 7},
    [PERIOD_YEAR] = {S_PER_DAY, 15, 61},
};

/* A month would be all but empty on its first days. */
static struct period recent_days(int64_t now_s)
{
    int64_t end_s = period_at(PERIOD_DAY, now_s).end_s;
    return (struct period){"recent", PERIOD_MONTH, end_s - (int64_t)RECENT_DAYS * S_PER_DAY, end_s};
}

static int count_slots(const struct period *period)
{
    return (int)((period->end_s - period->start_s) / axes[period->length].slot_s);
}

static json_t *name_slot(const struct period *period, int slot)
{
    struct tm parts;
    time_t start = period->start_s + (int64_t)slot * axes[period->length].slot_s;
    gmtime_r(&start, &parts);

    char month[CLOCK_TEXT_SIZE];
    char weekday[CLOCK_TEXT_SIZE];
    strftime(month, sizeof month, "%b", &parts);
    strftime(weekday, sizeof weekday, "%a", &parts);
    switch (period->length) {
    case PERIOD_DAY:
        return json_sprintf("%02d:00", parts.tm_hour);
    case PERIOD_WEEK:
        return json_string(weekday);
    case PERIOD_MONTH:
        return json_sprintf("%d %s", parts.tm_mday, month);
    default:
        return json_string(month);
    }
}

static json_t *label_axis(const struct period *period)
{
    json_t *labels = json_array();
    int slots = count_slots(period);
    for (int slot = axes[period->length].first; slot < slots; slot += axes[period->length].every) {
        json_array_append_new(labels, json_pack("{sf so}", "x", plot_slot_middle(slot, slots),
                                                "text", name_slot(period, slot)));
    }
    return labels;
}

/* A plot with the `sum` and the `most` of a column, and whether any of it `is_unknown`. */
static json_t *chart_column(const json_t *rows, const char *column, const struct period *period)
{
    double values[MOST_SLOTS];
    int count = (int)MIN(json_array_size(rows), MOST_SLOTS);
    json_int_t sum = 0;
    json_int_t most = 0;
    bool is_unknown = false;
    for (int i = 0; i < count; i++) {
        const json_t *value = json_object_get(json_array_get(rows, (size_t)i), column);
        values[i] = json_number_value(value);
        sum += json_integer_value(value);
        most = MAX(most, json_integer_value(value));
        is_unknown = is_unknown || json_is_null(value);
    }

    json_t *chart = plot_bars(values, count, count_slots(period));
    json_object_update_new(
        chart, json_pack("{sI sI sb}", "sum", sum, "most", most, "is_unknown", is_unknown));
    return chart;
}

/* Of the newcomers for whom it isn't too early to tell. NULL if there are none. */
static json_t *count_returns(const json_t *rows, const char *column)
{
    json_int_t back = 0;
    json_int_t newcomers = 0;
    size_t index;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        if (json_is_integer(json_object_get(row, column))) {
            back += json_get_number(row, column);
            newcomers += json_get_number(row, "newcomers");
        }
    }
    return newcomers > 0 ? json_pack("{sI sI sf}", "back", back, "of", newcomers, "share",
                                     (double)back / (double)newcomers)
                         : NULL;
}

/* The rows of one kind, each with an `interval` if it has a share. That has an `even` if there is
 * something to hold the share against. */
static json_t *list_shares(const struct ruleset *rules, const json_t *rows, const char *kind)
{
    double even = balance_even_share(rows, kind);
    json_t *listed = json_array();

    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        if (strcmp(json_get_text(row, "kind"), kind) != 0) {
            continue;
        }

        const json_t *share = json_object_get(row, "win_share");
        if (json_is_number(share)) {
            json_object_set_new(row, "interval",
                                plot_interval(json_number_value(share),
                                              json_number_value(json_object_get(row, "margin")),
                                              balance_is_at_sea(row) ? NAN : even));
        }
        asset_names_show(rules, kind, row, "name");
        json_array_append(listed, row);
    }
    return listed;
}

static json_t *read_balance(struct archive *archive, const struct period *period)
{
    static const char *const kinds[] = {"vehicle", "map", "faction"};
    json_t *rows = balance_table(&archive->database, period);
    json_t *balance = json_object();
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        json_object_set_new(balance, kinds[i],
                            list_shares(&archive->catalog->rules, rows, kinds[i]));
    }
    json_decref(rows);
    return balance;
}

/* The recent days stand for the present month, so the link that leads here is that month's. */
static bool read_period(const char *wanted, int64_t now_s, struct period *period, json_t **words)
{
    if (!period_parse(period, wanted[0] != '\0' ? wanted : "month", now_s)) {
        return false;
    }

    *words = period_words(period, now_s);
    if (period->length == PERIOD_MONTH && json_get_flag(*words, "is_present")) {
        *period = recent_days(now_s);
    }
    return true;
}

void activity_page(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    static const char *const charted[] = {"players", "newcomers", "peak", "matches"};
    int64_t now_s = clock_wall_s();
    struct period period;
    json_t *words = NULL;
    if (!read_period(request_argument(request, "period"), now_s, &period, &words)) {
        page_refuse(site, reply, MHD_HTTP_BAD_REQUEST, "There is no such period.");
        return;
    }

    json_t *rows = activity_table(&site->archive.database, &period, now_s);
    json_t *model = json_pack(
        "{ss ss so ss so so? so? so sO?}", "title", "Activity", "section", "activity", "period",
        words, "slot", period.length == PERIOD_DAY ? "hour" : "day", "labels", label_axis(&period),
        "after_day", count_returns(rows, "back_after_day"), "after_week",
        count_returns(rows, "back_after_week"), "balance", read_balance(&site->archive, &period),
        "rows", json_array_size(rows) <= MOST_TABLE_ROWS ? rows : NULL);
    for (int i = 0; i < COUNT_OF(charted); i++) {
        json_object_set_new(model, charted[i], chart_column(rows, charted[i], &period));
    }
    json_decref(rows);
    page_render(site, reply, "activity.html", model);
}

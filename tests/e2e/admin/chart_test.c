/* The charts that shardctl draws in a terminal. */
#include <pty.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "shardd/ctl/activity_chart.h"
#include "shardd/ctl/balance_chart.h"
#include "shardd/ctl/rating_chart.h"
#include "tests/support/pty.h"

enum {
    NEW_YEAR_S = 1767225600, /* 2026, a Thursday */
    HOUR_S = 3600,
    UNKNOWN = -1,
};

typedef void chart_function(const struct canvas *canvas, const json_t *rows);

static const char *draw_in(const char *locale, int width, chart_function *chart, const json_t *rows)
{
    int master;
    int slave;
    struct canvas canvas;
    setenv("LC_ALL", locale, 1);
    assert_int_equal(openpty(&master, &slave, NULL, NULL, &(struct winsize){24, (uint16_t)width}),
                     0);
    FILE *terminal = fdopen(slave, "w");
    assert_true(canvas_open(&canvas, terminal));
    fclose(terminal);
    close(master);
    unsetenv("LC_ALL");

    canvas.out = fopen(test_path("chart"), "w");
    chart(&canvas, rows);
    fclose(canvas.out);
    return test_read(test_path("chart"));
}

static const char *draw(chart_function *chart, const json_t *rows)
{
    return draw_in("C", 80, chart, rows);
}

static const char *line_with(const char *chart, const char *text)
{
    assert_contains(chart, text);
    const char *start = strstr(chart, text);
    return test_text("%.*s", (int)strcspn(start, "\n"), start);
}

static const char *time_text(time_t time_s)
{
    char text[sizeof "2026-12-25T18:00:00Z"];
    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&time_s, &(struct tm){0}));
    return test_text("%s", text);
}

static json_t *known_or_null(int count)
{
    return count == UNKNOWN ? json_null() : json_integer(count);
}

/* Each has ten newcomers. */
static void add_slots(json_t *rows, int count, int length_s, int players, int back)
{
    for (int i = 0; i < count; i++) {
        time_t start_s = NEW_YEAR_S + (time_t)json_array_size(rows) * length_s;
        json_array_append_new(rows,
                              json_pack("{ss so si so si so sn}", "start", time_text(start_s),
                                        "players", known_or_null(players), "newcomers", 10, "peak",
                                        known_or_null(players), "matches", 3, "back_after_day",
                                        known_or_null(back), "back_after_week"));
    }
}

static json_t *slots(int count, int length_s, int players, int back)
{
    json_t *rows = test_json("[]");
    add_slots(rows, count, length_s, players, back);
    return rows;
}

static json_t *ratings(int count, double gain)
{
    json_t *rows = test_json("[]");
    for (int i = 0; i < count; i++) {
        json_array_append_new(rows, json_pack("{ss sf}", "time", time_text(NEW_YEAR_S + i * HOUR_S),
                                              "rating", 15 + i * gain));
    }
    return rows;
}

static json_t *shares(void)
{
    json_t *rows = test_json("[]");
    static const struct {
        const char *kind, *name;
        double share, margin;
        int sample;
    } known[] = {
        {"vehicle", "ram", 0.62, 0.03, 1000},
        {"vehicle", "scout", 0.41, 0.03, 1000},
        {"vehicle", "plain", 0.52, 0.03, 1000},
        {"vehicle", "lucky", 1, 0.28, 10},
        {"vehicle", "submarine", 0.17, 0.01, 9000},
        {"map", "ridge", 0.6, 0.01, 10000000},
        {"faction", "重戦車 of a name far too long for its column", 0.5, 0.1, 100},
    };
    for (int i = 0; i < COUNT_OF(known); i++) {
        json_array_append_new(rows, json_pack("{ss ss sf sf si}", "kind", known[i].kind, "name",
                                              known[i].name, "win_share", known[i].share, "margin",
                                              known[i].margin, "sample", known[i].sample));
    }
    json_array_append_new(rows, json_pack("{ss ss sn}", "kind", "map", "name", "bay", "win_share"));
    return rows;
}

static void assert_fits(chart_function *chart, const json_t *rows)
{
    static const int widths[] = {CANVAS_MIN_WIDTH, 51, 80, 133, 500};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        char *rest = test_text("%s", draw_in("C.UTF-8", widths[i], chart, rows));
        for (const char *line; (line = strsep(&rest, "\n")) != NULL;) {
            assert_between(text_width(line), 0, widths[i]);
        }
        for (const char *byte = draw_in("C", widths[i], chart, rows); *byte != '\0'; byte++) {
            assert_between((unsigned char)*byte, '\n', '~');
        }
    }
}

TEST(every_chart_fits_the_width_and_is_ascii_outside_utf8)
{
    assert_fits(activity_chart_draw, slots(1, HOUR_S, 0, UNKNOWN));
    assert_fits(activity_chart_draw, slots(24, HOUR_S, 5, UNKNOWN));
    assert_fits(activity_chart_draw, slots(366, S_PER_DAY, 1000000, 10));
    assert_fits(rating_chart_draw, ratings(1, 0));
    assert_fits(rating_chart_draw, ratings(9, 0));
    assert_fits(rating_chart_draw, ratings(10000, 0.001));
    assert_fits(balance_chart_draw, shares());
}

TEST(unknown_nobody_and_a_few_look_different)
{
    json_t *rows = slots(1, S_PER_DAY, UNKNOWN, 0);
    add_slots(rows, 1, S_PER_DAY, 0, 0);
    add_slots(rows, 1, S_PER_DAY, 1, 0);
    add_slots(rows, 1, S_PER_DAY, 1000, 0);
    assert_contains(draw(activity_chart_draw, rows), "|???????         ....... #######");
    assert_contains(draw(activity_chart_draw, rows), "? is unknown");
    assert_lacks(draw(activity_chart_draw, slots(3, S_PER_DAY, 0, 0)), "?");
}

TEST(growth_compares_whole_weeks_that_are_known_and_over)
{
    json_t *rows = slots(60, S_PER_DAY, UNKNOWN, 0);
    add_slots(rows, 7, S_PER_DAY, 100, 0);
    add_slots(rows, 7, S_PER_DAY, 125, 0);
    assert_lacks(draw(activity_chart_draw, rows), "players a day");

    add_slots(rows, 1, S_PER_DAY, 2, 0);
    assert_contains(draw(activity_chart_draw, rows),
                    "125 players a day in the last 7 days, up 25% on the 7 before.");
}

TEST(a_day_names_its_busiest_hour)
{
    json_t *rows = slots(20, HOUR_S, 3, 0);
    add_slots(rows, 1, HOUR_S, 40, 0);
    add_slots(rows, 3, HOUR_S, 9, 0);
    assert_contains(draw(activity_chart_draw, rows), "Busiest at 20:00, with 40 players.");
}

TEST(returns_count_only_newcomers_who_have_had_the_time)
{
    json_t *rows = slots(5, S_PER_DAY, 20, 4);
    add_slots(rows, 2, S_PER_DAY, 20, UNKNOWN);
    const char *chart = draw(activity_chart_draw, rows);
    assert_contains(line_with(chart, "Back after a day"), "####......  40% of 50 new");
    assert_lacks(line_with(chart, "Back after a week"), "%");
}

TEST(a_rating_that_falls_is_drawn_from_top_left_to_bottom_right)
{
    const char *chart = draw(rating_chart_draw, ratings(2, -0.9));
    assert_contains(chart, "From 15.0 to 14.1 (-0.9)");
    assert_contains(chart, "15.0 +--------.");
    assert_contains(chart, "14.1 +        '-------");
}

TEST(a_verdict_needs_a_sample_and_a_lead_beyond_the_margin)
{
    const char *chart = draw(balance_chart_draw, shares());
    assert_contains(line_with(chart, "ram"), "|###");
    assert_contains(line_with(chart, "ram"), "62% +-3      1000 strong");
    assert_contains(line_with(chart, "scout"), "#|");
    assert_contains(line_with(chart, "scout"), "weak");
    assert_contains(line_with(chart, "ridge"), "uneven");
    assert_lacks(line_with(chart, "plain"), "strong");
    assert_contains(line_with(chart, "lucky"), "too few");
    assert_lacks(line_with(chart, "lucky"), "#");
    assert_contains(line_with(chart, "bay"), "unknown");
    assert_lacks(line_with(chart, "bay"), "%");
}

TEST(tanks_are_held_against_each_other_and_never_against_the_submarine)
{
    json_t *rows = shares();
    assert_contains(line_with(draw(balance_chart_draw, rows), "submarine"), "at sea");

    for (size_t i = 0; i < 3; i++) {
        json_object_set_new(json_array_get(rows, i), "win_share", json_real(0.8));
    }
    const char *chart = draw(balance_chart_draw, rows);
    assert_contains(line_with(chart, "Vehicles"), "80%");
    assert_lacks(chart, "strong");
}

static const char *in_terminal(const struct shardd *shardd, int width, const char *const *words)
{
    struct pty *pty =
        pty_start(width, 200, args_join(ARGS("shardctl", "--data", shardd->data), words));
    WAIT_UNTIL(pty->closed)
    return pty_screen(pty);
}

TEST(only_a_table_for_a_terminal_with_room_becomes_a_chart)
{
    struct shardd *shardd = shardd_start(NULL);
    assert_contains(in_terminal(shardd, 80, ARGS("activity")), "└──");
    assert_contains(in_terminal(shardd, 80, ARGS("--json", "activity")), "[{\"start\"");
    assert_contains(in_terminal(shardd, 80, ARGS("--csv", "activity")), "start,players");
    assert_contains(in_terminal(shardd, 30, ARGS("activity")), "start  ");
    assert_contains(shardctl(shardd, ARGS("activity"))->out, "start  ");
}

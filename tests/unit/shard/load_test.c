/* The load's levels and its ramp, on made-up readings. */
#include "base/clock.h"
#include "base/macros.h"
#include "shardd/common/load.h"
#include "shardd/common/load_gauge.h"
#include "tests/support/test.h"

enum {
    READINGS_PER_S = MS_PER_S / LOAD_READING_MS
};

static void read_for(struct load *load, int readings, struct load_reading reading)
{
    for (int i = 0; i < readings; i++) {
        load_take_reading(load, &reading);
    }
}

static int start_all_that_may(struct load *load)
{
    int started = 0;
    while (load_ask_start(load, false) == START_NOW) {
        started++;
    }
    return started;
}

TEST(stalls_that_come_every_few_seconds_overload_nothing)
{
    struct load load = {0};
    for (int stall = 0; stall < 100; stall++) {
        read_for(&load, 2, (struct load_reading){true, 100, 500});
        read_for(&load, 6, (struct load_reading){false, 30, 500});
    }
    assert_int_equal(load.level_changes, 0);
}

TEST(lateness_stops_matches_first_and_logins_only_if_it_goes_on)
{
    struct load load = {0};
    read_for(&load, 5, (struct load_reading){true, 50, 500});
    assert_int_equal(load.level, LOAD_HOLDS_MATCHES);
    assert_int_equal(load_ask_start(&load, false), START_REFUSED);
    assert_int_equal(load_ask_start(&load, true), START_NOW);

    read_for(&load, 8, (struct load_reading){true, 50, 500});
    assert_int_equal(load.level, LOAD_HOLDS_LOGINS);
    assert_int_equal(load_ask_start(&load, true), START_LATER);

    read_for(&load, 1, (struct load_reading){false, 50, 500});
    assert_int_equal(load_ask_start(&load, true), START_NOW);
    assert_int_equal(load_ask_start(&load, false), START_REFUSED);
}

TEST(a_shard_that_ran_late_with_time_to_spare_needs_fewer_matches_or_a_long_calm)
{
    struct load load = {0};
    read_for(&load, 5, (struct load_reading){true, 20, 500});
    read_for(&load, 20 * READINGS_PER_S, (struct load_reading){false, 20, 450});
    assert_true(load_is_overloaded(&load));

    struct load relieved = load;
    read_for(&relieved, 1, (struct load_reading){false, 20, 300});
    assert_false(load_is_overloaded(&relieved));
    read_for(&load, 10 * READINGS_PER_S, (struct load_reading){false, 20, 450});
    assert_false(load_is_overloaded(&load));
}

TEST(a_ceiling_that_a_passing_rush_left_low_rises_once_all_is_calm)
{
    struct load load = {0};
    read_for(&load, 5, (struct load_reading){true, 20, 300});
    read_for(&load, 4 * READINGS_PER_S, (struct load_reading){false, 20, 300});
    assert_int_equal(start_all_that_may(&load), 0);

    read_for(&load, 2 * READINGS_PER_S, (struct load_reading){false, 20, 300});
    assert_int_equal(start_all_that_may(&load), 6);
    assert_int_equal(load.level_changes, 1);
}

/* A match costs a fifth of its share for four seconds, and a hundredth of them end each second. */
static void offer_without_end(int capacity)
{
    enum {
        COUNTDOWN = 4 * READINGS_PER_S
    };
    int young[COUNTDOWN] = {0};
    int matches = LOAD_FEW_MATCHES;
    int ending = 0;
    struct load load = {0};

    for (int reading = 0; reading < 600 * READINGS_PER_S; reading++) {
        int fifths = 5 * matches;
        for (int i = 0; i < COUNTDOWN; i++) {
            fifths -= 4 * young[i];
        }
        load_take_reading(&load, &(struct load_reading){false, 20 * fifths / capacity, matches});
        young[reading % COUNTDOWN] = start_all_that_may(&load);
        matches += young[reading % COUNTDOWN];

        ending += matches;
        matches -= ending / (100 * READINGS_PER_S);
        ending %= 100 * READINGS_PER_S;
        assert_between(100.0 * matches / capacity, reading < 60 * READINGS_PER_S ? 0 : 65, 90);
    }
    assert_in_range(load.level_changes, 0, 1);
}

TEST(an_endless_rush_neither_overshoots_nor_flaps_whatever_a_match_costs)
{
    offer_without_end(200);
    offer_without_end(800);
    offer_without_end(3000);
}

struct made_up_host {
    struct host host;
    struct host_usage usage;
};

static void read_usage(struct host *host, struct host_usage *usage)
{
    *usage = CONTAINER_OF(host, struct made_up_host, host)->usage;
}

/* Over a second on two cores. An idle time below 0 is unknown. */
static int busy_percent(int used_ms, int idle_ms)
{
    struct made_up_host host = {{.read_usage = read_usage}, {2, .knows_idle = idle_ms >= 0}};
    struct counters *counters = test_alloc(sizeof *counters);
    struct load_gauge gauge = {0};
    struct load_reading reading;
    assert_false(load_gauge_read(&gauge, counters, &host.host, 0, &reading));

    host.usage.used_ns = (int64_t)used_ms * NS_PER_MS;
    host.usage.idle_ns = (int64_t)idle_ms * NS_PER_MS;
    assert_true(load_gauge_read(&gauge, counters, &host.host, MS_PER_S, &reading));
    return reading.busy_percent;
}

TEST(what_others_use_of_the_host_counts_only_against_a_shard_that_uses_much_itself)
{
    assert_int_equal(busy_percent(1000, 1000), 50);
    assert_int_equal(busy_percent(1000, -1), 50);
    assert_int_equal(busy_percent(1000, 250), 80);
    assert_int_equal(busy_percent(200, 0), 25);
}

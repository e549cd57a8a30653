/* Pacing frames to a terminal at the far end of a modelled link. */
#include "tests/support/test.h"
#include "tui-client/term/pacer.h"

struct pacing {
    int frames;
    int queries;
    int64_t worst_age_ms; /* of a frame when it reached the screen, after the first second */
    bool thin;
    int round_trip_ms;
};

/* Wants a frame of 40 cells every 33 ms, and a new screen of 1,000 every five seconds. */
static struct pacing watch(int round_trip_ms, double ms_per_cell)
{
    static int64_t drawn_ms[1000];
    static int64_t answered_ms[1000];
    struct pacer pacer = {0};
    struct pacing outcome = {0};
    int answered = 0;
    int cells_left = 0;
    double wire_free_ms = 0;

    for (int64_t now_ms = 0; now_ms < 20000; now_ms++) {
        for (; answered < outcome.queries && answered_ms[answered] <= now_ms; answered++) {
            pacer_note_answer(&pacer, now_ms);
            outcome.worst_age_ms =
                now_ms > 1000
                    ? MAX(outcome.worst_age_ms, now_ms - round_trip_ms / 2 - drawn_ms[answered])
                    : 0;
        }

        cells_left += now_ms % 5000 == 1 ? 1000 : 0;
        int cells = now_ms == 0 ? 0 : MIN(MAX(cells_left, 40), pacer_budget(&pacer, now_ms));
        if (now_ms % 33 != 0 || !pacer_may_draw(&pacer, now_ms)) {
            continue;
        }

        outcome.frames++;
        cells_left -= MIN(cells, cells_left);
        wire_free_ms = MAX(wire_free_ms, (double)now_ms) + cells * ms_per_cell;
        if (pacer_note_frame(&pacer, cells, now_ms)) {
            drawn_ms[outcome.queries] = now_ms;
            answered_ms[outcome.queries++] = (int64_t)wire_free_ms + round_trip_ms;
        }
    }
    outcome.thin = pacer.is_thin;
    outcome.round_trip_ms = pacer.round_trip_ms;
    return outcome;
}

TEST(a_far_but_fast_link_gets_every_frame_in_full)
{
    struct pacing outcome = watch(200, 0.01);
    assert_between(outcome.frames, 595, 607);
    assert_between(outcome.round_trip_ms, 200, 202);
    assert_false(outcome.thin);
}

TEST(only_a_link_that_keeps_up_is_asked_less_often)
{
    assert_between(watch(20, 0.01).queries, 25, 50);

    struct pacing slow = watch(20, 1.5);
    assert_int_equal(slow.queries, slow.frames);
}

TEST(a_slow_link_gets_fewer_and_simpler_frames_and_never_old_ones)
{
    struct pacing outcome = watch(20, 1.5);
    assert_between(outcome.frames, 100, 400);
    assert_between(outcome.worst_age_ms, 0, 500);
    assert_true(outcome.thin);
}

TEST(a_terminal_that_never_answers_is_not_waited_for)
{
    struct pacer pacer = {0};
    for (int64_t now_ms = 0; now_ms < 5000; now_ms += 33) {
        assert_true(pacer_may_draw(&pacer, now_ms));
        pacer_note_frame(&pacer, 40, now_ms);
    }
    assert_true(pacer_budget(&pacer, 5000) > 100000);
    assert_int_equal(pacer_silence_ms(&pacer, 5000), 0);
}

TEST(a_lost_answer_freezes_the_screen_only_for_a_while)
{
    struct pacer pacer = {0};
    pacer_note_frame(&pacer, 0, 0);
    pacer_note_answer(&pacer, 10);
    pacer_note_frame(&pacer, 40, 100);
    assert_false(pacer_may_draw(&pacer, 1000));
    assert_true(pacer_may_draw(&pacer, 3100));

    pacer_note_frame(&pacer, 40, 3100);
    pacer_note_answer(&pacer, 3101);
    assert_true(pacer_may_draw(&pacer, 3500));
    assert_int_equal(pacer.round_trip_ms, 10);
}

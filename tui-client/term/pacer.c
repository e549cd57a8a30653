#include "tui-client/term/pacer.h"

#include <limits.h>
#include <string.h>

#include "base/macros.h"

enum {
    /* How much queue is tolerated on top of the link's own delay. */
    SLACK_MS = 70,
    /* Answers can be lost, as when a multiplexer detaches, and the screen must not stay frozen. */
    LOST_AFTER_MS = 3000,
    ROUND_TRIP_MEMORY_MS = 10000,
    UNANSWERED_TRIES = 2,

    FIRST_BUDGET_CELLS = 400,
    LEAST_BUDGET_CELLS = 100,
    MOST_BUDGET_CELLS = 200000,
};

int64_t pacer_gives_up_ms(const struct pacer *pacer)
{
    return pacer->asked_ms[MAX(pacer->in_flight - 1, 0)] + LOST_AFTER_MS;
}

bool pacer_may_draw(const struct pacer *pacer, int64_t now_ms)
{
    if (!pacer->answers || pacer->in_flight == 0 || now_ms >= pacer_gives_up_ms(pacer)) {
        return true;
    }
    return pacer->in_flight < PACER_MAX_IN_FLIGHT &&
           now_ms - pacer->asked_ms[0] <= pacer->round_trip_ms + SLACK_MS;
}

bool pacer_note_frame(struct pacer *pacer, int64_t now_ms)
{
    if (pacer->in_flight == 0) {
        pacer->waiting_since_ms = now_ms;
    } else if (pacer->answers && now_ms >= pacer_gives_up_ms(pacer)) {
        pacer->abandoned = MIN(pacer->abandoned + pacer->in_flight, 4 * PACER_MAX_IN_FLIGHT);
        pacer->in_flight = 0;
    }
    if (pacer->in_flight == (pacer->answers ? PACER_MAX_IN_FLIGHT : UNANSWERED_TRIES)) {
        return false;
    }

    pacer->asked_ms[pacer->in_flight++] = now_ms;
    return true;
}

void pacer_note_answer(struct pacer *pacer, int64_t now_ms)
{
    bool may_be_stale = pacer->abandoned > 0;
    pacer->abandoned -= may_be_stale;
    pacer->waiting_since_ms = now_ms;
    if (pacer->in_flight == 0) {
        return;
    }

    int delay_ms = (int)MIN(now_ms - pacer->asked_ms[0], LOST_AFTER_MS);
    pacer->in_flight--;
    memmove(pacer->asked_ms, pacer->asked_ms + 1,
            (size_t)pacer->in_flight * sizeof pacer->asked_ms[0]);

    if (may_be_stale) {
        return;
    }

    if (!pacer->answers || delay_ms <= pacer->round_trip_ms) {
        pacer->round_trip_ms = delay_ms;
        pacer->round_trip_at_ms = now_ms;
    } else if (now_ms - pacer->round_trip_at_ms > ROUND_TRIP_MEMORY_MS) {
        /* The path may have grown longer. Only a little is believed, as the rest may be queue. */
        pacer->round_trip_ms += (delay_ms - pacer->round_trip_ms) / 4;
        pacer->round_trip_at_ms = now_ms;
    }

    int budget = pacer->answers ? pacer->budget_cells : FIRST_BUDGET_CELLS;
    int queued_ms = delay_ms - pacer->round_trip_ms;
    if (queued_ms > SLACK_MS) {
        budget /= 2;
    } else if (queued_ms < SLACK_MS / 4 && pacer->spent_budget) {
        budget *= 2;
    }
    pacer->budget_cells = CLAMP(budget, LEAST_BUDGET_CELLS, MOST_BUDGET_CELLS);
    pacer->spent_budget = false;
    pacer->answers = true;
}

int pacer_budget(const struct pacer *pacer)
{
    return pacer->answers ? pacer->budget_cells : INT_MAX;
}

int64_t pacer_silence_ms(const struct pacer *pacer, int64_t now_ms)
{
    return pacer->answers && pacer->in_flight > 0 ? now_ms - pacer->waiting_since_ms : 0;
}

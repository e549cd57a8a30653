#include "tui-client/term/pacer.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/macros.h"

enum {
    /* How much queue is tolerated on top of the link's own delay. */
    SLACK_MS = 70,
    /* Answers can be lost, as when a multiplexer detaches, and the screen must not stay frozen. */
    LOST_AFTER_MS = 3000,
    ROUND_TRIP_MEMORY_MS = 10000,
    UNANSWERED_TRIES = 2,

    FIRST_ANSWER_MS = 1000,

    PROMPT_ANSWERS_FOR_TRUST = 8,
    TRUSTED_ASK_EVERY_MS = 750,

    /* No frame should hold the link for longer than this. */
    FRAME_BUDGET_MS = 80,
    FIRST_BUDGET_CELLS = 200,
    LEAST_BUDGET_CELLS = 60,
    /* The time that a smaller frame takes is mostly jitter. */
    TELLING_CELLS = 150,
};

/* About 150 kbit/s, and far enough above that not to flap. */
#define THIN_MS_PER_CELL 0.6F
#define AMPLE_MS_PER_CELL 0.15F
#define LEAST_MS_PER_CELL 0.001F

/* When it will let a frame through even without an answer. */
static int64_t gives_up_ms(const struct pacer *pacer)
{
    return pacer->frames[MAX(pacer->in_flight - 1, 0)].asked_ms + LOST_AFTER_MS;
}

bool pacer_may_draw(const struct pacer *pacer, int64_t now_ms)
{
    if (!pacer->answers || pacer->in_flight == 0 || now_ms >= gives_up_ms(pacer)) {
        return true;
    }
    return pacer->in_flight < PACER_MAX_IN_FLIGHT &&
           now_ms - pacer->frames[0].asked_ms <= pacer->round_trip_ms + SLACK_MS;
}

static bool keeps_up(const struct pacer *pacer)
{
    return pacer->prompt_answers == PROMPT_ANSWERS_FOR_TRUST &&
           pacer->ms_per_cell < AMPLE_MS_PER_CELL;
}

bool pacer_note_frame(struct pacer *pacer, int cells, int64_t now_ms)
{
    if (keeps_up(pacer) && cells < TELLING_CELLS && now_ms < pacer->asks_again_ms) {
        return false;
    }

    pacer->asks_again_ms = now_ms + TRUSTED_ASK_EVERY_MS;
    if (pacer->in_flight == 0) {
        pacer->waiting_since_ms = now_ms;
    } else if (pacer->answers && now_ms >= gives_up_ms(pacer)) {
        pacer->abandoned = MIN(pacer->abandoned + pacer->in_flight, 4 * PACER_MAX_IN_FLIGHT);
        pacer->in_flight = 0;
    }
    if (pacer->in_flight == (pacer->answers ? PACER_MAX_IN_FLIGHT : UNANSWERED_TRIES)) {
        return false;
    }

    pacer->frames[pacer->in_flight].cells = cells;
    pacer->frames[pacer->in_flight++].asked_ms = now_ms;
    return true;
}

static void note_round_trip(struct pacer *pacer, int delay_ms, int64_t now_ms)
{
    if (!pacer->answers || delay_ms <= pacer->round_trip_ms) {
        pacer->round_trip_ms = delay_ms;
        pacer->round_trip_at_ms = now_ms;
    } else if (now_ms - pacer->round_trip_at_ms > ROUND_TRIP_MEMORY_MS) {
        /* The path may have grown longer. Only a little is believed, as the rest may be queue. */
        pacer->round_trip_ms += MIN(delay_ms - pacer->round_trip_ms, SLACK_MS) / 4;
        pacer->round_trip_at_ms = now_ms;
    }
}

static void note_throughput(struct pacer *pacer, int cells, int64_t busy_ms)
{
    float sample = fmaxf((float)busy_ms / (float)cells, LEAST_MS_PER_CELL);
    pacer->ms_per_cell = pacer->ms_per_cell > 0 ? (pacer->ms_per_cell + sample) / 2 : sample;
    pacer->is_thin = pacer->ms_per_cell > (pacer->is_thin ? AMPLE_MS_PER_CELL : THIN_MS_PER_CELL);
}

void pacer_note_answer(struct pacer *pacer, int64_t now_ms)
{
    bool may_be_stale = pacer->abandoned > 0;
    pacer->abandoned -= may_be_stale;
    pacer->waiting_since_ms = now_ms;
    if (pacer->in_flight == 0) {
        return;
    }

    int64_t asked_ms = pacer->frames[0].asked_ms;
    int cells = pacer->frames[0].cells;
    pacer->in_flight--;
    memmove(pacer->frames, pacer->frames + 1, (size_t)pacer->in_flight * sizeof pacer->frames[0]);
    if (may_be_stale) {
        pacer->prompt_answers = 0;
        return;
    }

    /* The link was busy with this frame from when it could first have been answered. */
    note_round_trip(pacer, (int)MIN(now_ms - asked_ms, LOST_AFTER_MS), now_ms);
    if (pacer->answers && cells >= MIN(TELLING_CELLS, pacer_budget(pacer, now_ms))) {
        note_throughput(pacer, cells,
                        now_ms - MAX(asked_ms + pacer->round_trip_ms, pacer->answered_ms));
    }

    bool is_prompt = now_ms - asked_ms <= pacer->round_trip_ms + SLACK_MS / 2;
    pacer->prompt_answers =
        is_prompt ? MIN(pacer->prompt_answers + 1, PROMPT_ANSWERS_FOR_TRUST) : 0;
    pacer->answered_ms = now_ms;
    pacer->answers = true;
}

int pacer_budget(const struct pacer *pacer, int64_t now_ms)
{
    if (!pacer->answers && now_ms - pacer->frames[0].asked_ms > FIRST_ANSWER_MS) {
        return INT_MAX;
    }
    return pacer->ms_per_cell > 0
               ? MAX((int)(FRAME_BUDGET_MS / pacer->ms_per_cell), LEAST_BUDGET_CELLS)
               : FIRST_BUDGET_CELLS;
}

int64_t pacer_silence_ms(const struct pacer *pacer, int64_t now_ms)
{
    return pacer->answers && pacer->in_flight > 0 ? now_ms - pacer->waiting_since_ms : 0;
}

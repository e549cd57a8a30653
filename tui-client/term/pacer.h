/* Paces frames to what the terminal really shows. A frame ends with a query of the cursor position,
 * whose answer means that the frame is on the screen. While answers are overdue no frame is drawn,
 * so a slow link gets fewer frames and never old ones. An answer costs as much as a frame, so a
 * link that keeps up is asked only now and then. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PACER_MAX_IN_FLIGHT = 24
};

/* A zeroed one is ready. */
struct pacer {
    struct {
        int64_t asked_ms;
        int cells;
    } frames[PACER_MAX_IN_FLIGHT]; /* oldest first */
    int in_flight;
    int abandoned; /* queries given up on, whose answers may yet come and would time nothing */
    int64_t waiting_since_ms;
    bool answers; /* this terminal has ever answered */

    /* The least delay seen lately, which is the link's own and not a queue's. */
    int round_trip_ms;
    int64_t round_trip_at_ms;

    /* How long the link takes over a changed cell, as large frames have shown. 0 until one has. */
    float ms_per_cell;
    int64_t answered_ms;
    int prompt_answers; /* in a row */
    int64_t asks_again_ms;
    bool is_thin; /* too slow for the full picture */
};

bool pacer_may_draw(const struct pacer *pacer, int64_t now_ms);

/* Returns whether this frame should end with a query. */
bool pacer_note_frame(struct pacer *pacer, int cells, int64_t now_ms);
void pacer_note_answer(struct pacer *pacer, int64_t now_ms);

/* How many cells one frame may change. A slow link gets a new screen in parts. */
int pacer_budget(const struct pacer *pacer, int64_t now_ms);

/* For how long a terminal that used to answer has owed an answer. */
int64_t pacer_silence_ms(const struct pacer *pacer, int64_t now_ms);

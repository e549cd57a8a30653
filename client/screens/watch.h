/* A match that the player only watches: a live one, or a replay. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_watch;

/* The line under the match. */
struct watch_bar {
    const char *followed;
    char status[NAME_SIZE + 32]; /* "" while a replay is running */

    bool is_replay; /* the rest is only for one */
    bool is_paused;
    int position_s;
    int length_s;
    double progress; /* from 0 to 1 */
    double speed;
};

#define WATCH_PREVIOUS_MARK_KEY "p"
#define WATCH_NEXT_MARK_KEY "n"

void watch_describe(const struct app *app, struct watch_bar *bar);

/* Cuts a replay's timeline into so many equal slots, and says what each shows. Returns the slot
 * that is being played. */
int watch_describe_timeline(const struct app *app, enum replay_mark_kind *slots, int slot_count);

/* For a click so far across the timeline, from 0 to 1: to the mark there, or else to that time. */
void watch_click_timeline(struct app *app, float across);

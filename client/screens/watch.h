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

void watch_describe(const struct app *app, struct watch_bar *bar);
void watch_seek(struct app *app, double tick);

/* The scores after a match, on the way back to the lobby. */
#pragma once

#include "client/model/banner.h"
#include "client/ui/app.h"

extern const struct screen_type screen_results;

struct banner results_verdict(const struct app *app);
struct banner results_record(const struct app *app);
struct banner results_next_step(const struct app *app);

struct award_row {
    const char *title;
    const char *name;
    bool is_own;
    char amount[32];
};

/* Returns how many. */
int results_list_awards(const struct app *app, struct award_row rows[MAX_AWARDS]);

/* Anyone's profile: their rank and totals, their rating over time, and their recent matches. */
#pragma once

#include "client/model/person_row.h"
#include "client/model/rating_chart.h"
#include "client/ui/app.h"

extern const struct screen_type screen_profile;

enum {
    PROFILE_FACTS = 6
};

struct profile_fact {
    const char *label;
    char value[NAME_SIZE];
};

struct profile_view {
    char name[NAME_SIZE];   /* with any label */
    const char *empty_text; /* if it isn't NULL, it stands in for all that follows */
    char aside[sizeof(struct person_row)];
    const char *rank;
    struct profile_fact facts[PROFILE_FACTS];
    struct rating_chart chart;
    struct page matches;
};

#define PROFILE_NO_CHART "Rated rounds draw a curve here."

void profile_describe(const struct app *app, struct profile_view *view);

/* While it is up: asks the shard for it. */
void profile_follow(struct app *app);

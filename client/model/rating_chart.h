/* A player's rating over time, as a curve with its scale. Its changes are spaced evenly, since they
 * come in bursts with days between them. */
#pragma once

#include "proto/message.h"

enum {
    CHART_LABEL_SIZE = 24
};

struct rating_chart {
    int count;                        /* with fewer than two there is no curve */
    float heights[MAX_RATING_POINTS]; /* from 0 at `low` to 1 at `high` */
    char low[CHART_LABEL_SIZE];
    char high[CHART_LABEL_SIZE];
    char first_day[CHART_LABEL_SIZE];
    char last_day[CHART_LABEL_SIZE];
};

void rating_chart_build(struct rating_chart *chart, const struct player_profile *profile);

/* The curve's height at a share of its width, from 0 to 1. */
float rating_chart_height(const struct rating_chart *chart, float across);

/* A campaign's picture, resampled to a grid of any size. */
#pragma once

#include "base/macros.h"
#include "room/war/campaign.h"

enum {
    MAX_CHART_COLUMNS = 168,
    MAX_CHART_ROWS = 108
};

struct war_chart {
    int columns;
    int rows;
    uint8_t dots[MAX_CHART_ROWS][MAX_CHART_COLUMNS]; /* as the picture's cells */
};

/* Where dots are finer than the picture's cells, steps in a coast or a border become slopes. */
void war_chart_sample(struct war_chart *chart, const struct campaign_picture *picture, int columns,
                      int rows);

/* Beyond an edge, the nearest dot. */
static inline int war_chart_at(const struct war_chart *chart, int x, int y)
{
    return chart->dots[CLAMP(y, 0, chart->rows - 1)][CLAMP(x, 0, chart->columns - 1)];
}

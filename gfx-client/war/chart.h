/* The shapes on a campaign's map: its grid of cells, turned into pixels with winding borders. */
#pragma once

#include "client/scene/scene.h"
#include "room/war/campaign.h"

enum {
    ZONE_COUNT = PICTURE_MOUNTAINS + 1 /* a zone is a region, the open sea or the mountains */
};

/* Each zone's group. Zones of one group have no border between them. */
struct grouping {
    int8_t of[ZONE_COUNT];
};

enum {
    NO_GROUP = -1 /* it has no border with any zone */
};

/* Its arrays have an entry for each pixel, row by row. */
struct chart {
    int width;
    int height;
    float grain; /* pixels to a unit of length, so that every size shows the same country */
    uint8_t *zones;
    float *leads; /* of that zone over the runner-up, which places a border within a pixel */
};

void chart_trace(struct chart *chart, const struct campaign_picture *picture, int width,
                 int height);
void chart_free(struct chart *chart);

/* How far each pixel is from a border between groups, in pixels. The caller frees it. */
float *chart_measure(const struct chart *chart, const struct grouping *grouping);

/* From 1 at no distance, easing to 0 at this reach. */
static inline float chart_nearness(float distance, float reach)
{
    float share = distance < reach ? 1 - distance / reach : 0;
    return share * share;
}

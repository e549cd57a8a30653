/* The shapes of the war's map, worked out once for each campaign. A zeroed one has none yet. */
#pragma once

#include "room/catalog/asset.h"
#include "web/charts/borders.h"

struct atlas {
    uint8_t assets[ASSET_HASH_SIZE]; /* the sum of those that it was drawn from */
    struct borders *borders;
    json_t *shapes;
    region_set owners; /* for which the front was traced */
};

/* {width, height, scale, mountains, peaks, shades, woods, front, regions: [{outline, label, x,
 * y}]}. The shapes are paths; x and y are where a label goes, and `scale` is a label's. It is the
 * atlas's own, until the next call. `owners` are side 1's regions. */
json_t *atlas_shapes(struct atlas *atlas, const struct campaign *campaign,
                     const uint8_t assets[ASSET_HASH_SIZE], region_set owners);
void atlas_free(struct atlas *atlas);

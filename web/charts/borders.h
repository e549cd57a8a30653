/* The lines between the cells of a campaign's picture, smoothed into coasts and borders. Each
 * corner has one place, whichever side it is traced from, so neighbours fit without gaps. */
#pragma once

#include "room/war/campaign.h"
#include "web/charts/svg_path.h"

enum {
    CELL_WIDTH = 20, /* in the units of a path */
    CELL_HEIGHT = 2 * CELL_WIDTH,
};

/* A bit for each thing that a cell can be: a region's index, or PICTURE_... */
typedef uint64_t cell_set;

struct borders;

struct borders *borders_new(const struct campaign_picture *picture);
void borders_free(struct borders *borders);

/* Each gives a new path: closed, around those cells; or open, where the two sets meet. */
json_t *borders_around(const struct borders *borders, cell_set cells);
json_t *borders_between(const struct borders *borders, cell_set cells, cell_set others);

/* From -1 to 1, and always the same for the same numbers. */
double borders_noise(int x, int y, int salt);

static inline cell_set cell_bit(int cell)
{
    return UINT64_C(1) << cell;
}

#include "gfx-client/war/chart.h"

#include "base/macros.h"
#include "base/memory.h"
#include "gfx-client/draw/noise.h"

#include <math.h>
#include <stdlib.h>

enum {
    UNITS_ACROSS = 800, /* a square map */
    OCTAVES = 4,
    FAR_PIXELS = 10000,

    /* The cells that have a say in a point, which make a square. */
    VOTING_COLUMNS = 4,
    VOTING_ROWS = 2,
};

/* Both in widths of a cell. */
static const float bend_size = 3.4F;
static const float bend_depth = 1.9F;

static float bend(struct spot spot)
{
    float sum = 0;
    float size = bend_size;
    float depth = bend_depth;
    for (int i = 0; i < OCTAVES; i++) {
        sum += (noise_at(spot, size) - 0.5F) * depth;
        spot = noise_turn(spot);
        size *= 0.42F;
        depth *= 0.43F;
    }
    return sum;
}

/* The cells around a point vote for their zones, the nearer with more weight. Beyond the picture
 * its edge goes on. */
static uint8_t elect(const struct campaign_picture *picture, struct spot cell, float *lead)
{
    float votes[ZONE_COUNT] = {0};
    uint8_t voters[VOTING_ROWS * VOTING_COLUMNS] = {0};
    int count = 0;
    int left = (int)floorf(cell.x + 0.5F) - VOTING_COLUMNS / 2;
    int top = (int)floorf(cell.y + 0.5F) - VOTING_ROWS / 2;
    for (int row = top; row < top + VOTING_ROWS; row++) {
        float down = 1 - fabsf((float)row + 0.5F - cell.y) * 2 / VOTING_ROWS;
        for (int column = left; column < left + VOTING_COLUMNS; column++) {
            float across = 1 - fabsf((float)column + 0.5F - cell.x) * 2 / VOTING_COLUMNS;
            uint8_t zone = picture->cells[CLAMP(row, 0, picture->rows - 1)]
                                         [CLAMP(column, 0, picture->columns - 1)];
            votes[zone] += down * across;
            voters[count++] = zone;
        }
    }

    uint8_t winner = voters[0];
    for (int i = 1; i < count; i++) {
        winner = votes[voters[i]] > votes[winner] ? voters[i] : winner;
    }
    *lead = votes[winner];
    for (int i = 0; i < count; i++) {
        if (voters[i] != winner) {
            *lead = MIN(*lead, votes[winner] - votes[voters[i]]);
        }
    }
    return winner;
}

void chart_trace(struct chart *chart, const struct campaign_picture *picture, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    *chart = (struct chart){width, height, sqrtf((float)count) / UNITS_ACROSS, memory_new(count, 1),
                            memory_new(count, sizeof(float))};

    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            struct spot square = {((float)x + 0.5F) * (float)picture->columns / (float)width,
                                  ((float)y + 0.5F) * 2 * (float)picture->rows / (float)height};
            struct spot cell = {square.x + bend(square),
                                (square.y + bend((struct spot){square.y + 91, square.x})) / 2};
            chart->zones[y * width + x] = elect(picture, cell, &chart->leads[y * width + x]);
        }
    }
}

void chart_free(struct chart *chart)
{
    free(chart->zones);
    free(chart->leads);
    *chart = (struct chart){0};
}

/* Notes a border, if one passes between these two pixels. */
static void mark_border(const struct chart *chart, const struct grouping *grouping,
                        float *distances, int here, int there)
{
    int8_t own = grouping->of[chart->zones[here]];
    int8_t other = grouping->of[chart->zones[there]];
    if (own != other && own != NO_GROUP && other != NO_GROUP) {
        float share = chart->leads[here] / MAX(chart->leads[here] + chart->leads[there], 1e-6F);
        distances[here] = MIN(distances[here], share);
        distances[there] = MIN(distances[there], 1 - share);
    }
}

/* Half of a chamfer distance transform: from the top left with a step of 1, or back with -1. */
static void sweep(const struct chart *chart, float *distances, int step)
{
    int width = chart->width;
    int first_x = step > 0 ? 0 : width - 1;
    int first_y = step > 0 ? 0 : chart->height - 1;
    for (int y = first_y; y >= 0 && y < chart->height; y += step) {
        float *row = &distances[y * width];
        const float *last = y == first_y ? row : &distances[(y - step) * width];
        for (int x = first_x; x >= 0 && x < width; x += step) {
            int behind = CLAMP(x - step, 0, width - 1);
            int ahead = CLAMP(x + step, 0, width - 1);
            float straight = MIN(row[behind], last[x]) + 1;
            float slanted = MIN(last[behind], last[ahead]) + (float)M_SQRT2;
            row[x] = MIN(row[x], MIN(straight, slanted));
        }
    }
}

float *chart_measure(const struct chart *chart, const struct grouping *grouping)
{
    int count = chart->width * chart->height;
    float *distances = memory_new((size_t)count, sizeof *distances);
    for (int i = 0; i < count; i++) {
        distances[i] = FAR_PIXELS;
    }
    for (int i = 0; i < count; i++) {
        if (i % chart->width > 0) {
            mark_border(chart, grouping, distances, i, i - 1);
        }
        if (i >= chart->width) {
            mark_border(chart, grouping, distances, i, i - chart->width);
        }
    }

    sweep(chart, distances, 1);
    sweep(chart, distances, -1);
    return distances;
}

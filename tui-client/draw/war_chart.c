#include "tui-client/draw/war_chart.h"

#include <stdlib.h>

/* Distances are in parts of the picture's cells. */
enum {
    CELL = 16,
    REACH_ACROSS = CELL * 3 / 2,
    REACH_DOWN = CELL * 9 / 8,

    /* Open sea has less say, so that no small island drowns. */
    SEA_VOTE = 7,
    OTHER_VOTE = 8
};

/* The cells around a point vote on what is there, the nearer with more weight. */
static uint8_t vote(const struct campaign_picture *picture, int x, int y)
{
    int votes[PICTURE_MOUNTAINS + 1] = {0};
    uint8_t best = picture->cells[y / CELL][x / CELL];
    for (int row = y / CELL - 1; row <= y / CELL + 1; row++) {
        const uint8_t *cells = picture->cells[CLAMP(row, 0, picture->rows - 1)];
        int down = MAX(REACH_DOWN - abs(row * CELL + CELL / 2 - y), 0);
        for (int column = x / CELL - 1; column <= x / CELL + 1; column++) {
            uint8_t cell = cells[CLAMP(column, 0, picture->columns - 1)];
            int across = MAX(REACH_ACROSS - abs(column * CELL + CELL / 2 - x), 0);
            votes[cell] += down * across * (cell == PICTURE_OPEN_SEA ? SEA_VOTE : OTHER_VOTE);
            best = votes[cell] > votes[best] ? cell : best;
        }
    }
    return best;
}

void war_chart_sample(struct war_chart *chart, const struct campaign_picture *picture, int columns,
                      int rows)
{
    chart->columns = CLAMP(columns, 1, MAX_CHART_COLUMNS);
    chart->rows = CLAMP(rows, 1, MAX_CHART_ROWS);
    for (int row = 0; row < chart->rows; row++) {
        int y = (2 * row + 1) * picture->rows * CELL / (2 * chart->rows);
        for (int column = 0; column < chart->columns; column++) {
            int x = (2 * column + 1) * picture->columns * CELL / (2 * chart->columns);
            chart->dots[row][column] = vote(picture, x, y);
        }
    }
}

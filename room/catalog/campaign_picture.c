#include "room/catalog/campaign_picture.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

enum {
    /* A label is a word or two, so it needs more room to its sides than above and below. */
    COLUMNS_PER_ROW = 3,
    DEEPEST = 8 * COLUMNS_PER_ROW,
};

static bool read_row(struct campaign_picture *picture, const char *letters, const char *text,
                     struct error *error)
{
    text += strspn(text, " \t");
    int columns = (int)strcspn(text, " \t\n#;");
    const char *rest = text + columns + strspn(text + columns, " \t");
    if (text[0] == '[') {
        return FAIL(error, "expected this section above [picture], which comes last");
    }
    if (strchr("\n#;", *rest) == NULL) {
        return FAIL(error, "column %d: expected no blank inside a row; open sea is .", columns + 1);
    }
    if (columns == 0) {
        return true;
    }
    if (columns > MAX_PICTURE_COLUMNS || picture->rows == MAX_PICTURE_ROWS) {
        return FAIL(error, "a picture has at most %d rows of %d cells", MAX_PICTURE_ROWS,
                    MAX_PICTURE_COLUMNS);
    }

    uint8_t *cells = picture->cells[picture->rows];
    for (int column = 0; column < columns; column++) {
        const char *letter = strchr(letters, text[column]);
        if (letter != NULL) {
            cells[column] = (uint8_t)(letter - letters);
        } else if (text[column] == '.' || text[column] == '^') {
            cells[column] = text[column] == '.' ? PICTURE_OPEN_SEA : PICTURE_MOUNTAINS;
        } else {
            return FAIL(error, "column %d: expected . open sea, ^ mountains, or a region's letter",
                        column + 1);
        }
    }

    if (picture->rows > 0 && columns != picture->columns) {
        return FAIL(error, "expected %d cells like the first row, and found %d", picture->columns,
                    columns);
    }
    picture->columns = columns;
    picture->rows++;
    return true;
}

/* How far the nearest cell of anything else is, or the picture's edge. */
static int depth_at(const struct campaign_picture *picture, int column, int row)
{
    int depth = DEEPEST;
    for (int y = row - DEEPEST / COLUMNS_PER_ROW; y <= row + DEEPEST / COLUMNS_PER_ROW; y++) {
        for (int x = column - depth; x <= column + depth; x++) {
            if (x < 0 || y < 0 || x >= picture->columns || y >= picture->rows ||
                picture->cells[y][x] != picture->cells[row][column]) {
                depth = MIN(depth, abs(x - column) + COLUMNS_PER_ROW * abs(y - row));
            }
        }
    }
    return depth;
}

/* False if the region is not in the picture. */
static bool place_label(const struct campaign_picture *picture, int index, struct region *region)
{
    int deepest = 0;
    for (int row = 0; row < picture->rows; row++) {
        for (int column = 0; column < picture->columns; column++) {
            int depth = picture->cells[row][column] == index ? depth_at(picture, column, row) : 0;
            if (depth > deepest) {
                deepest = depth;
                region->label_column = column;
                region->label_row = row;
            }
        }
    }
    return deepest > 0;
}

bool campaign_picture_read(struct campaign *campaign, const char *letters,
                           const struct document *document, struct error *error)
{
    const char *file = document->asset->name;
    if (document->picture == NULL) {
        return FAIL(error, "%s:1: expected a [picture] section at the end", file);
    }

    int line = document->picture_line;
    for (const char *row = document->picture; *row != '\0'; line++) {
        if (!read_row(&campaign->picture, letters, row, error)) {
            error_prefix(error, "%s:%d", file, line);
            return false;
        }
        row += strcspn(row, "\n");
        if (*row == '\n') {
            row++;
        }
    }

    for (int i = 0; i < campaign->region_count; i++) {
        if (!place_label(&campaign->picture, i, &campaign->regions[i])) {
            return FAIL(error, "%s:%d: the region '%s' is not in the picture, which has no %c",
                        file, document->picture_line - 1, campaign->regions[i].id, letters[i]);
        }
    }
    return true;
}

/* The geometry of the site's map and charts. */
#include <stdlib.h>

#include "base/json.h"
#include "tests/support/test.h"
#include "web/charts/borders.h"
#include "web/charts/plot.h"

static int take_number(const char **path)
{
    char *end;
    int number = (int)strtol(*path, &end, 10);
    assert_true(end > *path);
    *path = end;
    return number;
}

/* Takes the path over, and fails unless each of its parts ends where it began. */
static int count_loops(json_t *value)
{
    int loops = 0;
    char command = '\0';
    struct spot from_start = {0};
    for (const char *path = json_string_value(value); *path != '\0';) {
        if (strchr("mlqt", *path) != NULL) {
            command = *path++;
        }
        if (command == 'q') {
            take_number(&path);
            take_number(&path);
        }

        int x = take_number(&path);
        int y = take_number(&path);
        if (command == 'm') {
            assert_true(from_start.x == 0 && from_start.y == 0);
            loops++;
        } else {
            from_start = (struct spot){from_start.x + x, from_start.y + y};
        }
    }

    assert_true(from_start.x == 0 && from_start.y == 0);
    json_decref(value);
    return loops;
}

TEST(every_outline_closes_in_a_picture_of_any_size_and_disorder)
{
    static const struct spot sizes[] = {
        {1, 1}, {1, 9}, {9, 1}, {23, 11}, {MAX_PICTURE_COLUMNS, MAX_PICTURE_ROWS}};
    static const uint8_t cells[] = {0, MAX_REGIONS - 1, PICTURE_OPEN_SEA, PICTURE_MOUNTAINS};

    for (int i = 0; i < COUNT_OF(sizes); i++) {
        struct campaign_picture picture = {sizes[i].x, sizes[i].y};
        for (int y = 0; y < picture.rows; y++) {
            for (int x = 0; x < picture.columns; x++) {
                picture.cells[y][x] =
                    cells[(int)(100 * (borders_noise(x, y, i) + 1)) % COUNT_OF(cells)];
            }
        }

        struct borders *borders = borders_new(&picture);
        int loops = 0;
        for (int cell = 0; cell < COUNT_OF(cells); cell++) {
            loops += count_loops(borders_around(borders, cell_bit(cells[cell])));
        }
        assert_true(loops > 0);
        borders_free(borders);
    }
}

TEST(a_border_is_drawn_only_where_the_two_meet)
{
    /* 1 is an island in 0, and 2 lies beyond them. */
    struct campaign_picture picture = {4, 3, {{0, 0, 0, 2}, {0, 1, 0, 2}, {0, 0, 0, 2}}};
    struct borders *borders = borders_new(&picture);

    assert_int_equal(count_loops(borders_around(borders, cell_bit(0))), 2);
    assert_int_equal(count_loops(borders_between(borders, cell_bit(0), cell_bit(1))), 1);
    assert_int_equal(count_loops(borders_between(borders, cell_bit(2), cell_bit(1))), 0);
    borders_free(borders);
}

/* Takes the plot over. */
static void assert_scale(json_t *plot, int low, int high)
{
    const json_t *levels = json_object_get(plot, "levels");
    assert_int_equal(json_get_number(json_array_get(levels, 0), "value"), low);
    assert_int_equal(json_get_number(json_array_get(levels, json_array_size(levels) - 1), "value"),
                     high);
    json_decref(plot);
}

TEST(a_scale_has_round_numbers_and_holds_every_value)
{
    assert_scale(plot_bars((double[]){3, 58}, 2, 7), 0, 60);
    assert_scale(plot_bars((double[]){0}, 1, 24), 0, 1);
    assert_scale(plot_line((double[]){-1.5, 12.2}, 2), -5, 15);
    assert_scale(plot_line((double[]){20, 20}, 2), 20, 21);
}

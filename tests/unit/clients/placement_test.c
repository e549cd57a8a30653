/* Finding room for labels on a map. */
#include "client/model/placement.h"
#include "room/sim/arena/random.h"
#include "tests/support/test.h"

enum {
    WIDTH = 60,
    HEIGHT = 20
};

/* Returns whether any of its cells was covered before. */
static bool cover(bool cells[HEIGHT][WIDTH], struct plot plot)
{
    assert_true(plot.x >= 0 && plot.x + plot.width <= WIDTH);
    assert_true(plot.y >= 0 && plot.y + plot.height <= HEIGHT);

    bool was_covered = false;
    for (int y = plot.y; y < plot.y + plot.height; y++) {
        for (int x = plot.x; x < plot.x + plot.width; x++) {
            was_covered = was_covered || cells[y][x];
            cells[y][x] = true;
        }
    }
    return was_covered;
}

TEST(no_label_covers_another_or_a_vehicle_or_leaves_the_map)
{
    int placed = 0;
    int left_out = 0;
    for (uint64_t seed = 1; seed <= 500; seed++) {
        uint64_t random = seed;
        bool cells[HEIGHT][WIDTH] = {0};
        struct placement placement = {.bounds = {0, 0, WIDTH, HEIGHT}};
        struct plot vehicles[MAX_VEHICLES];
        int count = random_between(&random, 1, MAX_VEHICLES);
        for (int i = 0; i < count; i++) {
            vehicles[i] = (struct plot){random_between(&random, 0, WIDTH - 4),
                                        random_between(&random, 0, HEIGHT - 2), 4, 2};
            placement_reserve(&placement, vehicles[i]);
            cover(cells, vehicles[i]);
        }

        for (int i = 0; i < count; i++) {
            struct plot label = {vehicles[i].x, vehicles[i].y, random_between(&random, 1, 16), 1};
            if (i % 2 == 0 ? placement_put_beside(&placement, vehicles[i], &label)
                           : placement_put_near(&placement, &label)) {
                assert_false(cover(cells, label));
                placed++;
            } else {
                left_out++;
            }
        }
    }
    assert_true(left_out > 0 && placed > 4 * left_out);
}

TEST(a_label_that_is_wider_than_the_map_is_left_out)
{
    struct placement placement = {.bounds = {0, 0, WIDTH, HEIGHT}};
    assert_false(placement_put_near(&placement, &(struct plot){0, 0, WIDTH + 1, 1}));
    assert_true(placement_put_near(&placement, &(struct plot){5, 0, WIDTH, 1}));
}

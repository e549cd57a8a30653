#include "web/charts/atlas.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* In the units of a path. */
enum {
    USUAL_WIDTH = 1120, /* of a map whose labels have a scale of 1 */
    USUAL_HEIGHT = 760,
    HALF_LETTER = 6,
    LABEL_HEIGHT = 56, /* with what is above or below its name */

    PEAK_SIZE = 15,
    TREE_SIZE = 5,
    SCATTER = 5,
    WOOD_SQUARES = 3, /* the side of a patch that is wooded or not */
};

enum {
    MOST_LETTERS = 16 /* of a name on the map */
};

enum salt {
    SALT_X = 2,
    SALT_Y,
    SALT_SIZE,
    SALT_WOOD,
};

static const double least_noise_of_woods = 0.35;

/* Each cell is two squares, one above the other. */
static int cell_at_square(const struct campaign_picture *picture, int x, int y)
{
    return picture->cells[CLAMP(y / 2, 0, picture->rows - 1)][CLAMP(x, 0, picture->columns - 1)];
}

static int count_alike_around(const struct campaign_picture *picture, int x, int y)
{
    static const struct spot around[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int count = 0;
    for (int i = 0; i < COUNT_OF(around); i++) {
        if (cell_at_square(picture, x + around[i].x, y + around[i].y) ==
            cell_at_square(picture, x, y)) {
            count++;
        }
    }
    return count;
}

static struct spot scatter_in_square(int x, int y)
{
    return (struct spot){
        x * CELL_WIDTH + CELL_WIDTH / 2 + (int)(SCATTER * borders_noise(x, y, SALT_X)),
        y * CELL_WIDTH + CELL_WIDTH / 2 + (int)(SCATTER * borders_noise(x, y, SALT_Y))};
}

/* Its foot reaches from `left` to `right` of the middle. */
static void add_triangle(struct svg_path *path, struct spot middle, int size, int left, int right)
{
    svg_path_move(path, (struct spot){middle.x + left, middle.y + size / 2});
    svg_path_line(path, (struct spot){middle.x, middle.y - size});
    svg_path_line(path, (struct spot){middle.x + right, middle.y + size / 2});
}

static bool is_wooded(const struct campaign *campaign, int x, int y)
{
    int cell = cell_at_square(&campaign->picture, x, y);
    return campaign_has_region(campaign, cell) && campaign->regions[cell].theatre == THEATRE_LAND &&
           count_alike_around(&campaign->picture, x, y) == 4 &&
           borders_noise(x / WOOD_SQUARES, (y + x / 2) / WOOD_SQUARES, SALT_WOOD) >
               least_noise_of_woods;
}

static void draw_scenery(const struct campaign *campaign, json_t *shapes)
{
    const struct campaign_picture *picture = &campaign->picture;
    struct svg_path peaks = {0};
    struct svg_path shades = {0};
    struct svg_path woods = {0};
    for (int y = 0; y < 2 * picture->rows; y++) {
        for (int x = 0; x < picture->columns; x++) {
            struct spot spot = scatter_in_square(x, y);
            if (is_wooded(campaign, x, y)) {
                add_triangle(&woods, spot, 2 * TREE_SIZE - 1, -TREE_SIZE, TREE_SIZE);
            } else if (cell_at_square(picture, x, y) == PICTURE_MOUNTAINS && (x + y) % 2 == 0 &&
                       count_alike_around(picture, x, y) > 2) {
                int size = PEAK_SIZE * (count_alike_around(picture, x, y) + 1) / 5 +
                           (int)(2 * borders_noise(x, y, SALT_SIZE));
                add_triangle(&peaks, spot, size, -size, size / 4);
                add_triangle(&shades, spot, size, size / 4, size);
            }
        }
    }

    json_object_set_new(shapes, "peaks", svg_path_finish(&peaks));
    json_object_set_new(shapes, "shades", svg_path_finish(&shades));
    json_object_set_new(shapes, "woods", svg_path_finish(&woods));
}

/* Moves a label's middle just enough for it to be inside the frame. */
static int keep_within(int middle, double reach, int length)
{
    int margin = MIN((int)reach, length / 2);
    return CLAMP(middle, margin, length - margin);
}

static void shorten(char label[TITLE_SIZE], const char *name)
{
    size_t size = 0;
    for (int i = 0; i < MOST_LETTERS && name[size] != '\0'; i++) {
        size += text_character_size(name + size);
    }
    text_format(label, TITLE_SIZE, "%.*s%s", (int)size, name, name[size] != '\0' ? "…" : "");
}

static json_t *draw_shapes(const struct campaign *campaign, const struct borders *borders)
{
    int width = campaign->picture.columns * CELL_WIDTH;
    int height = campaign->picture.rows * CELL_HEIGHT;
    double scale = fmax((double)width / USUAL_WIDTH, (double)height / USUAL_HEIGHT);

    json_t *regions = json_array();
    for (int i = 0; i < campaign->region_count; i++) {
        const struct region *region = &campaign->regions[i];
        char label[TITLE_SIZE];
        shorten(label, region->name);
        int x = keep_within(region->label_column * CELL_WIDTH + CELL_WIDTH / 2,
                            scale * HALF_LETTER * (text_width(label) + 1), width);
        int y = keep_within(region->label_row * CELL_HEIGHT + CELL_HEIGHT / 2, scale * LABEL_HEIGHT,
                            height);
        json_array_append_new(regions, json_pack("{so ss si si}", "outline",
                                                 borders_around(borders, cell_bit(i)), "label",
                                                 label, "x", x, "y", y));
    }

    json_t *shapes =
        json_pack("{si si sf so so}", "width", width, "height", height, "scale", scale, "regions",
                  regions, "mountains", borders_around(borders, cell_bit(PICTURE_MOUNTAINS)));
    draw_scenery(campaign, shapes);
    return shapes;
}

json_t *atlas_shapes(struct atlas *atlas, const struct campaign *campaign,
                     const uint8_t assets[ASSET_HASH_SIZE], region_set owners)
{
    bool is_stale = atlas->shapes == NULL || memcmp(atlas->assets, assets, ASSET_HASH_SIZE) != 0;
    if (is_stale) {
        atlas_free(atlas);
        memcpy(atlas->assets, assets, ASSET_HASH_SIZE);
        atlas->borders = borders_new(&campaign->picture);
        atlas->shapes = draw_shapes(campaign, atlas->borders);
    }

    if (is_stale || atlas->owners != owners) {
        atlas->owners = owners;
        json_object_set_new(atlas->shapes, "front",
                            borders_between(atlas->borders, owners, (region_set)~owners));
    }
    return atlas->shapes;
}

void atlas_free(struct atlas *atlas)
{
    borders_free(atlas->borders);
    json_decref(atlas->shapes);
    *atlas = (struct atlas){0};
}

#include "tui-client/draw/war_labels.h"

#include "base/text.h"
#include "client/model/war_region.h"
#include "tui-client/draw/war_map.h"

enum {
    LONGEST_NAME = 16, /* columns, like the next */
    SHORTEST_NAME = 3,
    ROOMY_COLUMNS = 48, /* a narrower map names nothing behind the front but the homes */
    LINES_IN_LABEL = 2
};

struct labelling {
    struct canvas *canvas;
    struct rect map;
    const struct client *client;
    int chosen;
    int clicked;
    struct rect taken[LINES_IN_LABEL * MAX_REGIONS];
    int taken_count;
};

/* Labels on one row keep a column between them. */
static bool is_free(const struct labelling *labelling, struct rect line)
{
    for (int i = 0; i < labelling->taken_count; i++) {
        struct rect other = labelling->taken[i];
        if (other.y == line.y && other.x <= line.x + line.width &&
            line.x <= other.x + other.width) {
            return false;
        }
    }
    return rect_contains(labelling->map, line.x, line.y);
}

static struct rect centre_on(const struct labelling *labelling, int x, int y, int width)
{
    struct rect map = labelling->map;
    return (struct rect){CLAMP(x - width / 2, map.x, MAX(map.x + map.width - width, map.x)), y,
                         MIN(width, map.width), 1};
}

static void put(struct labelling *labelling, int region, struct rect line, struct style style,
                const char *text)
{
    const struct probe *probe = labelling->canvas->probe;
    if (probe != NULL && rect_contains(line, probe->x, probe->y)) {
        labelling->clicked = region;
    }
    labelling->taken[labelling->taken_count++] = line;
    canvas_text(labelling->canvas, &line, style, text);
}

static struct style style_of(const struct labelling *labelling, int region)
{
    bool is_front = labelling->client->war.view.regions[region].is_front;
    if (region == labelling->chosen) {
        return on_ground(INK_PAPER, INK_OWN);
    }
    return (struct style){INK_BRIGHT, war_map_ground(labelling->client, region), is_front};
}

/* Under its name. Behind the front, a hold is of no use to know. */
static void draw_state(struct labelling *labelling, int index, int x, int y)
{
    const struct region_listing *region = &labelling->client->war.view.regions[index];
    struct style style = style_of(labelling, index);
    char text[48] = "";
    if (war_region_count_fighters(region) > 0) {
        TEXT_FORMAT(text, " %d %s %dv%d ", region->hold, GLYPH(labelling->canvas, "►", "!"),
                    region->fighters.first, region->fighters.second);
        style = on_ground(INK_PAPER, INK_GOOD);
    } else if (region->is_home) {
        TEXT_FORMAT(text, "%s home", GLYPH(labelling->canvas, "★", "*"));
    } else if (region->is_front) {
        TEXT_FORMAT(text, labelling->canvas->rich && index != labelling->chosen ? "%d" : " %d ",
                    region->hold);
    }

    struct rect line = centre_on(labelling, x, y, canvas_text_width(labelling->canvas, text));
    if (text[0] != '\0' && is_free(labelling, line)) {
        put(labelling, index, line, style, text);
    }
}

static bool try_label(struct labelling *labelling, int index, int most_columns, int shift)
{
    const struct campaign *campaign = labelling->client->campaign;
    const struct region *region = &campaign->regions[index];
    struct canvas *canvas = labelling->canvas;
    struct rect map = labelling->map;
    int x = map.x + (2 * region->label_column + 1) * map.width / (2 * campaign->picture.columns);
    int y = map.y + region->label_row * map.height / campaign->picture.rows + shift;

    /* Among other characters, a name needs blanks around it. */
    const char *margin = canvas->rich ? "" : " ";
    bool is_chosen = index == labelling->chosen;
    char text[TITLE_SIZE + 8];
    TEXT_FORMAT(text, "%s%.*s%s", is_chosen ? GLYPH(canvas, "▸", ">") : margin,
                (int)canvas_text_fit(canvas, region->name, most_columns), region->name,
                is_chosen ? GLYPH(canvas, "◂", "<") : margin);

    struct rect line = centre_on(labelling, x, y, canvas_text_width(canvas, text));
    if (!is_free(labelling, line)) {
        return false;
    }
    put(labelling, index, line, style_of(labelling, index), text);
    draw_state(labelling, index, x, y + 1);
    return true;
}

static void draw_label(struct labelling *labelling, int region)
{
    static const int shifts[] = {0, -1, 1};
    for (int columns = LONGEST_NAME; columns >= SHORTEST_NAME; columns--) {
        for (int i = 0; i < COUNT_OF(shifts); i++) {
            if (try_label(labelling, region, columns, shifts[i])) {
                return;
            }
        }
    }
}

/* Lower goes first. */
static int rank_of(const struct client *client, int region, int chosen)
{
    const struct region_listing *listing = &client->war.view.regions[region];
    if (region == chosen) {
        return 0;
    }
    return listing->is_front || listing->is_home ? 1 : 2;
}

int war_labels_draw(struct canvas *canvas, struct rect map, const struct client *client, int chosen)
{
    struct labelling labelling = {canvas, map, client, chosen, NO_REGION};
    int last_rank = map.width >= ROOMY_COLUMNS ? 2 : 1;
    for (int rank = 0; rank <= last_rank; rank++) {
        for (int region = 0; region < client->campaign->region_count; region++) {
            if (rank_of(client, region, chosen) == rank) {
                draw_label(&labelling, region);
            }
        }
    }
    return labelling.clicked;
}

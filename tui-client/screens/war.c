#include "tui-client/screens/war.h"

#include "client/model/war_region.h"
#include "client/model/war_words.h"
#include "client/screens/war.h"
#include "tui-client/draw/war_labels.h"
#include "tui-client/draw/war_map.h"
#include "tui-client/draw/widgets.h"

enum {
    LEAST_SIDE_COLUMNS = 24,
    MOST_SIDE_COLUMNS = 36,
    LEGEND_ROWS = 2,
    NOTE_ROWS = 2,
    DETAIL_ROWS = 12, /* with their box */
    MOST_SIDE_ROWS = DETAIL_ROWS + 2 * (MAX_HONOURS + 3),
    HOLD_LABEL_COLUMNS = 9,
    MERIT_COLUMNS = 5,
    FRONT_BAR_COLUMNS = 8,
    LEAST_COLUMNS_FOR_FACTIONS = 76
};

static void draw_banner(struct canvas *canvas, struct rect *area, const struct banner *banner)
{
    widget_paragraph(canvas, area, plain(tone_inks[banner->tone]), banner->text);
}

static void draw_details(const struct painter *painter, struct rect box)
{
    struct canvas *canvas = painter->canvas;
    const struct client *client = painter->app->client;
    struct region_details region = war_region_describe(client, war_screen_chosen(painter->app));
    struct rect inside = widget_box(canvas, box, region.name, INK_PAPER);
    if (region.is_front && client->location == AT_SHARD_SCREEN) {
        canvas_offer_click(canvas, rect_row(inside, inside.height), (struct click){"enter"});
        canvas_label(canvas, rect_row(inside, inside.height), ALIGN_CENTRE, strong(INK_OWN),
                     " Enter: %s it ", region.verb);
    }

    inside.width++;
    widget_paragraph(canvas, &inside, strong(faction_looks[region.owner].text), region.status.text);
    if (!region.is_home) {
        struct rect line = rect_take_top(&inside, 1);
        line.width--;
        canvas_label(canvas, rect_take_left(&line, HOLD_LABEL_COLUMNS), ALIGN_LEFT, plain(INK_TEXT),
                     "Hold %d", region.hold);
        war_map_draw_hold(canvas, line, region.owner, region.hold);
    }
    draw_banner(canvas, &inside, &region.battlefield);
    draw_banner(canvas, &inside, &region.garrison);
    draw_banner(canvas, &inside, &region.fighters);
    rect_take_top(&inside, 1);
    draw_banner(canvas, &inside, &region.stakes);
}

static void draw_honours(struct canvas *canvas, struct rect *area, const struct honour_row *rows,
                         int count)
{
    for (const struct honour_row *row = rows; row < rows + count && area->height > 0; row++) {
        struct rect line = rect_take_top(area, 1);
        war_map_draw_swatch(canvas, rect_take_left(&line, 1), row->side);
        canvas_label(canvas, rect_take_right(&line, MERIT_COLUMNS), ALIGN_RIGHT, plain(INK_DIM),
                     "%d", row->merit);
        canvas_print(canvas, &line, plain(row->is_own ? INK_OWN : INK_TEXT), " %s", row->name);
    }
}

/* The two lists share the rows, and this season's has the odd one. */
static void draw_leaders(const struct painter *painter, struct rect box,
                         const struct banner *before)
{
    struct canvas *canvas = painter->canvas;
    struct honour_row leaders[MAX_HONOURS];
    struct honour_row honours[MAX_HONOURS];
    int leader_count = war_words_leaders(painter->app->client, leaders);
    int honour_count = war_words_honours(painter->app->client, honours);
    struct rect inside = widget_box(canvas, box, "Most merit", INK_PAPER);

    int spare = inside.height - widget_count_lines(canvas, before->text, inside.width);
    leader_count = MIN(leader_count, MAX(spare - honour_count, (spare + 1) / 2));
    draw_honours(canvas, &inside, leaders, leader_count);
    if (leader_count == 0) {
        widget_paragraph(canvas, &inside, plain(INK_DIM), "Nobody yet.");
    }
    rect_take_top(&inside, spare > MAX(leader_count, 1) + honour_count ? 1 : 0);
    widget_paragraph(canvas, &inside, plain(INK_GOLD), before->text);
    draw_honours(canvas, &inside, honours, honour_count);
}

static void draw_legend(struct canvas *canvas, struct rect area, const struct war_summary *war)
{
    struct rect line = rect_take_top(&area, 1);
    struct rect second = rect_take_right(
        &line, MIN(canvas_text_width(canvas, war->factions[1]) + 4, area.width / 2));
    canvas_print(canvas, &line, strong(faction_looks[0].text), "%s %d ", war->factions[0],
                 war->regions_held[0]);
    canvas_label(canvas, second, ALIGN_RIGHT, strong(faction_looks[1].text), " %d %s",
                 war->regions_held[1], war->factions[1]);
    war_map_draw_balance(canvas, line, war->regions_held);

    line = rect_take_top(&area, 1);
    canvas_text(canvas, &line,
                plain(war->own_side != NO_SIDE ? faction_looks[war->own_side].text : INK_TEXT),
                war->oath.text);
    const char *key = canvas->rich && canvas->unicode ? "▄▀ front  ~ sea" : "## front  ~ sea";
    if (canvas_text_width(canvas, key) < line.width) {
        canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_TEXT), "%s", key);
    }
}

static void draw_map(const struct painter *painter, struct rect map)
{
    const struct app *app = painter->app;
    int on_ground = war_map_draw(painter->canvas, map, app->client, war_screen_chosen(app));
    int on_label = war_labels_draw(painter->canvas, map, app->client, war_screen_chosen(app));
    int clicked = on_label != NO_REGION ? on_label : on_ground;
    if (clicked != NO_REGION) {
        canvas_offer_click(painter->canvas, map, war_screen_click(app, clicked));
    }
}

void war_draw(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct war_summary war = war_words_summary(app->client, app->now_ms);
    widget_heading(painter->canvas, rect_take_top(&area, 1), war.campaign, war.season);

    int side_columns = CLAMP(area.width / 4, LEAST_SIDE_COLUMNS, MOST_SIDE_COLUMNS);
    struct rect map =
        war_map_fit(app->client, (struct rect){0, 0, area.width - side_columns,
                                               area.height - LEGEND_ROWS - NOTE_ROWS});
    int left_columns = MAX(map.width, area.width / 2);
    area = rect_centre(area, left_columns + side_columns,
                       MAX(map.height + LEGEND_ROWS + NOTE_ROWS, MOST_SIDE_ROWS));

    struct rect left = rect_take_left(&area, left_columns);
    draw_map(painter, rect_centre(rect_take_top(&left, map.height), map.width, map.height));
    left = rect_inset(left, 1, 0);
    draw_legend(painter->canvas, rect_take_top(&left, LEGEND_ROWS), &war);
    painter_draw_notes(painter, left);

    draw_details(painter, rect_take_top(&area, DETAIL_ROWS));
    draw_leaders(painter, area, &war.before);
}

void war_draw_front(const struct painter *painter, struct rect line)
{
    struct canvas *canvas = painter->canvas;
    struct war_summary war = war_words_summary(painter->app->client, painter->app->now_ms);
    canvas_fill(canvas, line, ' ', on_ground(INK_TEXT, INK_PANEL));
    canvas_offer_click(canvas, line, (struct click){"m"});
    line = rect_inset(line, 1, 0);

    /* A faction's first word is enough to know it by. */
    int shown[TEAM_SIDES] = {0};
    for (int side = 0; side < TEAM_SIDES && line.width >= LEAST_COLUMNS_FOR_FACTIONS; side++) {
        shown[side] = (int)strcspn(war.factions[side], " ");
    }
    canvas_text(canvas, &line, strong(INK_ACCENT), "M ");
    canvas_text(canvas, &line, strong(INK_BRIGHT), "The war  ");
    canvas_print(canvas, &line, plain(faction_looks[0].text), "%.*s %d ", shown[0], war.factions[0],
                 war.regions_held[0]);
    war_map_draw_balance(canvas, rect_take_left(&line, FRONT_BAR_COLUMNS), war.regions_held);
    canvas_print(canvas, &line, plain(faction_looks[1].text), " %d %.*s  ", war.regions_held[1],
                 shown[1], war.factions[1]);
    widget_clauses(canvas, &line, plain(tone_inks[war.front.tone]), war.front.text);
    if (canvas_text_width(canvas, war.season) < line.width) {
        canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_DIM), "%s", war.season);
    }
}

void war_draw_small_map(const struct painter *painter, struct rect area, int chosen)
{
    struct rect map = war_map_fit(painter->app->client, area);
    war_map_draw(painter->canvas, map, painter->app->client, chosen);
    canvas_offer_click(painter->canvas, map, (struct click){"m"});
}

#include "tui-client/draw/war_map.h"

#include "tui-client/draw/war_chart.h"
#include "tui-client/draw/widgets.h"

enum {
    WAVE_SPACING = 4,
    OPEN_WAVE_SPACING = 11,
    PEAK_SPACING = 2,
    LEAST_COLUMNS_FOR_BORDERS = 36
};

const struct faction_look faction_looks[TEAM_SIDES] = {
    {INK_FIRST_SIDE, INK_FIRST_LAND, INK_FIRST_CHOSEN, INK_FIRST_SEA, ':', '~'},
    {INK_SECOND_SIDE, INK_SECOND_LAND, INK_SECOND_CHOSEN, INK_SECOND_SEA, '/', '-'},
};

/* What lies between two dots, from the least notable. */
enum edge {
    EDGE_NONE,
    EDGE_COAST,
    EDGE_BORDER,
    EDGE_FRONT
};

struct drawing {
    struct canvas *canvas;
    const struct client *client;
    int chosen;
    struct war_chart chart;
};

static bool is_region(int dot)
{
    return dot < MAX_REGIONS;
}

static bool is_sea(const struct client *client, int region)
{
    return client->campaign->regions[region].theatre == THEATRE_SEA;
}

static const struct faction_look *look_of(const struct client *client, int region)
{
    return &faction_looks[client->war.view.regions[region].owner];
}

enum ink war_map_ground(const struct client *client, int region)
{
    return is_sea(client, region) ? look_of(client, region)->sea : look_of(client, region)->land;
}

static enum edge edge_between(const struct client *client, int one, int other)
{
    if (one == other || !is_region(one) || !is_region(other)) {
        return EDGE_NONE;
    }
    if (look_of(client, one) != look_of(client, other)) {
        return EDGE_FRONT;
    }
    return is_sea(client, one) == is_sea(client, other) ? EDGE_BORDER : EDGE_COAST;
}

/* A line is one dot thick, so it belongs to the dot at its left or above it. */
static enum edge edge_toward(const struct drawing *drawing, int x, int y, int right, int down)
{
    return edge_between(drawing->client, war_chart_at(&drawing->chart, x, y),
                        war_chart_at(&drawing->chart, x + right, y + down));
}

static enum ink fill_of(const struct drawing *drawing, int dot)
{
    if (!is_region(dot)) {
        return dot == PICTURE_MOUNTAINS ? INK_WALL : INK_DEEP;
    }
    if (dot == drawing->chosen) {
        return is_sea(drawing->client, dot) ? INK_WAVE : look_of(drawing->client, dot)->chosen_land;
    }
    return war_map_ground(drawing->client, dot);
}

static enum ink colour_at(const struct drawing *drawing, int x, int y)
{
    int dot = war_chart_at(&drawing->chart, x, y);
    enum edge edge = MAX(edge_toward(drawing, x, y, 1, 0), edge_toward(drawing, x, y, 0, 1));
    if (edge == EDGE_FRONT) {
        return INK_BRIGHT;
    }
    if (edge == EDGE_BORDER && drawing->chart.columns >= LEAST_COLUMNS_FOR_BORDERS) {
        return is_sea(drawing->client, dot) ? INK_DEEP : INK_PANEL;
    }
    return fill_of(drawing, dot);
}

/* Whether a pattern with so many cells between its marks, and staggered rows, has one here. */
static bool has_mark(int column, int row, int spacing)
{
    return (column + row * (spacing / 2)) % spacing == 0;
}

/* The inside of whatever is there: waves, peaks, and land that no colour fills. */
static void put_texture(const struct drawing *drawing, int x, int y, int dot)
{
    struct canvas *canvas = drawing->canvas;
    struct style style = on_ground(INK_TEXT, fill_of(drawing, dot));
    char glyph = ' ';
    if (dot == PICTURE_MOUNTAINS) {
        glyph = !canvas->rich || has_mark(x, y, PEAK_SPACING) ? '^' : ' ';
    } else if (dot == PICTURE_OPEN_SEA) {
        style.ink = INK_SHALLOW;
        glyph = canvas->rich && has_mark(x, y, OPEN_WAVE_SPACING) ? '~' : ' ';
    } else {
        const struct faction_look *look = look_of(drawing->client, dot);
        style.ink = look->text;
        style.bold = dot == drawing->chosen;
        if (!is_sea(drawing->client, dot)) {
            glyph = canvas->rich ? ' ' : look->land_glyph;
        } else if (has_mark(x, y, canvas->rich ? WAVE_SPACING : WAVE_SPACING / 2)) {
            glyph = canvas->rich ? '~' : look->sea_glyph;
        }
    }
    canvas_put(canvas, x, y, (uint32_t)glyph, style);
}

/* Two dots to a cell, one above the other. */
static void put_halves(const struct drawing *drawing, struct rect rect, int column, int row)
{
    int dot = war_chart_at(&drawing->chart, column, 2 * row);
    enum ink top = colour_at(drawing, column, 2 * row);
    enum ink bottom = colour_at(drawing, column, 2 * row + 1);
    if (top == bottom && top == fill_of(drawing, dot)) {
        put_texture(drawing, rect.x + column, rect.y + row, dot);
    } else {
        canvas_put(drawing->canvas, rect.x + column, rect.y + row, top == bottom ? ' ' : U'▄',
                   on_ground(bottom, top));
    }
}

/* One dot to a cell, with characters for lines. */
static void put_whole(const struct drawing *drawing, struct rect rect, int column, int row)
{
    int dot = war_chart_at(&drawing->chart, column, row);
    enum edge right = edge_toward(drawing, column, row, 1, 0);
    enum edge below = edge_toward(drawing, column, row, 0, 1);
    struct style style = {INK_BRIGHT, fill_of(drawing, dot), true};
    if (MAX(right, below) == EDGE_FRONT) {
        canvas_put(drawing->canvas, rect.x + column, rect.y + row, '#', style);
    } else if (MAX(right, below) == EDGE_BORDER &&
               drawing->chart.columns >= LEAST_COLUMNS_FOR_BORDERS) {
        canvas_put(drawing->canvas, rect.x + column, rect.y + row, below == EDGE_BORDER ? '_' : '|',
                   on_ground(INK_TEXT, style.ground));
    } else {
        put_texture(drawing, rect.x + column, rect.y + row, dot);
    }
}

struct rect war_map_fit(const struct client *client, struct rect area)
{
    const struct campaign_picture *picture = &client->campaign->picture;
    int most_rows = CLAMP(area.height, 0, MAX_CHART_ROWS / 2);
    int columns = MIN(CLAMP(area.width, 0, MAX_CHART_COLUMNS),
                      (most_rows * picture->columns + picture->rows - 1) / picture->rows);
    int rows = (columns * picture->rows + picture->columns - 1) / picture->columns;
    return rect_centre(area, columns, MIN(rows, most_rows));
}

int war_map_draw(struct canvas *canvas, struct rect rect, const struct client *client, int chosen)
{
    bool has_halves = canvas->rich && canvas->unicode;
    int dots_in_cell = has_halves ? 2 : 1;
    struct drawing drawing = {canvas, client, chosen};
    war_chart_sample(&drawing.chart, &client->campaign->picture, rect.width,
                     rect.height * dots_in_cell);
    for (int row = 0; row < rect.height; row++) {
        for (int column = 0; column < rect.width; column++) {
            (has_halves ? put_halves : put_whole)(&drawing, rect, column, row);
        }
    }

    const struct probe *probe = canvas->probe;
    if (probe == NULL || !rect_contains(rect, probe->x, probe->y)) {
        return NO_REGION;
    }
    int dot = war_chart_at(&drawing.chart, probe->x - rect.x, (probe->y - rect.y) * dots_in_cell);
    return is_region(dot) ? dot : NO_REGION;
}

void war_map_draw_swatch(struct canvas *canvas, struct rect strip, int side)
{
    const struct faction_look *look = &faction_looks[side];
    bool has_blocks = canvas->rich && canvas->unicode;
    canvas_fill(canvas, strip, has_blocks ? U'■' : (uint32_t)look->land_glyph, plain(look->text));
}

void war_map_draw_balance(struct canvas *canvas, struct rect line, const int held[TEAM_SIDES])
{
    int all = held[0] + held[1];
    war_map_draw_swatch(canvas, rect_take_left(&line, (line.width * held[0] + all / 2) / all), 0);
    war_map_draw_swatch(canvas, line, 1);
}

void war_map_draw_hold(struct canvas *canvas, struct rect line, int owner, int hold)
{
    widget_bar(canvas, line, (double)hold / FULL_HOLD, faction_looks[owner].text);
}

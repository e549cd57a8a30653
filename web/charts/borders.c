#include "web/charts/borders.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/memory.h"

/* The grid has two squares for each cell, and a margin in which the outermost go on, so that no
 * outline is seen to run along the frame. */
enum {
    MARGIN = 3,
    MOST_ACROSS = MAX_PICTURE_COLUMNS + 2 * MARGIN + 1,
    MOST_DOWN = 2 * MAX_PICTURE_ROWS + 2 * MARGIN + 1,
    BEYOND = PICTURE_MOUNTAINS + 1,
    WAYS = 4,
    SMOOTHING_PASSES = 4,
};

/* Taubin's smoothing: a step toward the neighbours and a smaller one back, so that islands keep
 * their size. */
static const double pull = 0.55;
static const double push = -0.3;
static const double roughness = 0.27; /* in squares */

struct place {
    double x;
    double y;
};

struct borders {
    struct campaign_picture picture;
    int across; /* corners */
    int down;
    struct place places[MOST_DOWN][MOST_ACROSS];
};

/* A side of a square, from a corner. */
struct edge {
    struct spot from;
    int way;
};

/* Clockwise from east: the step, and the square to the right of it. */
static const struct spot steps[WAYS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static const struct spot rights[WAYS] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};

static int cell_on_right(const struct borders *borders, struct edge edge)
{
    const struct campaign_picture *picture = &borders->picture;
    int x = edge.from.x + rights[edge.way].x;
    int y = edge.from.y + rights[edge.way].y;
    if (x < 0 || y < 0 || x >= borders->across - 1 || y >= borders->down - 1) {
        return BEYOND;
    }
    return picture->cells[CLAMP((y - MARGIN) / 2, 0, picture->rows - 1)]
                         [CLAMP(x - MARGIN, 0, picture->columns - 1)];
}

static int cell_on_left(const struct borders *borders, struct edge edge)
{
    return cell_on_right(borders, (struct edge){edge.from, (edge.way + WAYS - 1) % WAYS});
}

static struct spot end_of(struct edge edge)
{
    return (struct spot){edge.from.x + steps[edge.way].x, edge.from.y + steps[edge.way].y};
}

/* The corners to which borders lead from this one. Returns how many. */
static int find_neighbours(const struct borders *borders, struct spot corner,
                           struct spot neighbours[WAYS])
{
    int count = 0;
    for (struct edge edge = {corner}; edge.way < WAYS; edge.way++) {
        if (cell_on_left(borders, edge) != cell_on_right(borders, edge)) {
            neighbours[count++] = end_of(edge);
        }
    }
    return count;
}

static void relax(struct borders *borders, double share)
{
    struct borders *before = memory_new(1, sizeof *before);
    *before = *borders;

    for (int y = 1; y < borders->down - 1; y++) {
        for (int x = 1; x < borders->across - 1; x++) {
            struct spot neighbours[WAYS];
            int count = find_neighbours(borders, (struct spot){x, y}, neighbours);
            for (int i = 0; i < count; i++) {
                struct place other = before->places[neighbours[i].y][neighbours[i].x];
                borders->places[y][x].x += share * (other.x - before->places[y][x].x) / count;
                borders->places[y][x].y += share * (other.y - before->places[y][x].y) / count;
            }
        }
    }
    free(before);
}

double borders_noise(int x, int y, int salt)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U ^ (uint32_t)salt;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (double)bits / INT32_MAX - 1;
}

struct borders *borders_new(const struct campaign_picture *picture)
{
    struct borders *borders = memory_new(1, sizeof *borders);
    borders->picture = *picture;
    borders->across = picture->columns + 2 * MARGIN + 1;
    borders->down = 2 * picture->rows + 2 * MARGIN + 1;
    for (int y = 0; y < borders->down; y++) {
        for (int x = 0; x < borders->across; x++) {
            borders->places[y][x] = (struct place){x - MARGIN, y - MARGIN};
        }
    }

    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        relax(borders, pull);
        relax(borders, push);
    }
    return borders;
}

void borders_free(struct borders *borders)
{
    free(borders);
}

static int to_even_units(double squares)
{
    return 2 * (int)lround(squares * CELL_WIDTH / 2);
}

/* Even, so that the middle of any two is whole. */
static struct spot place_of(const struct borders *borders, struct spot corner)
{
    struct place place = borders->places[corner.y][corner.x];
    return (struct spot){to_even_units(place.x + roughness * borders_noise(corner.x, corner.y, 0)),
                         to_even_units(place.y + roughness * borders_noise(corner.x, corner.y, 1))};
}

static struct spot middle_of(const struct borders *borders, struct edge edge)
{
    struct spot from = place_of(borders, edge.from);
    struct spot to = place_of(borders, end_of(edge));
    return (struct spot){(from.x + to.x) / 2, (from.y + to.y) / 2};
}

struct tracing {
    const struct borders *borders;
    cell_set cells;  /* kept on the right */
    cell_set others; /* the pen is down only beside these */
    struct svg_path path;
    bool is_done[MOST_DOWN][MOST_ACROSS][WAYS];
};

static bool is_on_outline(const struct tracing *tracing, struct edge edge)
{
    return (tracing->cells & cell_bit(cell_on_right(tracing->borders, edge))) != 0 &&
           (tracing->cells & cell_bit(cell_on_left(tracing->borders, edge))) == 0;
}

static bool is_drawn(const struct tracing *tracing, struct edge edge)
{
    return (tracing->others & cell_bit(cell_on_left(tracing->borders, edge))) != 0;
}

/* Where there is a choice it turns right, which parts cells that touch only at a corner. */
static struct edge edge_after(const struct tracing *tracing, struct edge edge)
{
    struct edge next = {end_of(edge), (edge.way + 1) % WAYS};
    while (!is_on_outline(tracing, next)) {
        next.way = (next.way + WAYS - 1) % WAYS;
    }
    return next;
}

/* From the middle of one edge to that of the next: through a corner at which borders meet, and
 * round any other. */
static void draw_corner(struct tracing *tracing, struct edge edge, struct edge next)
{
    const struct borders *borders = tracing->borders;
    struct spot corner = place_of(borders, next.from);
    struct spot neighbours[WAYS];
    if (find_neighbours(borders, next.from, neighbours) == 2) {
        if (is_drawn(tracing, edge)) {
            svg_path_curve(&tracing->path, corner, middle_of(borders, next));
        }
        return;
    }

    if (is_drawn(tracing, edge)) {
        svg_path_line(&tracing->path, corner);
    } else if (is_drawn(tracing, next)) {
        svg_path_move(&tracing->path, corner);
    }
    if (is_drawn(tracing, next)) {
        svg_path_line(&tracing->path, middle_of(borders, next));
    }
}

static bool *done_mark(struct tracing *tracing, struct edge edge)
{
    return &tracing->is_done[edge.from.y][edge.from.x][edge.way];
}

static void trace_loop(struct tracing *tracing, struct edge edge)
{
    if (is_drawn(tracing, edge)) {
        svg_path_move(&tracing->path, middle_of(tracing->borders, edge));
    }
    while (!*done_mark(tracing, edge)) {
        struct edge next = edge_after(tracing, edge);
        *done_mark(tracing, edge) = true;
        draw_corner(tracing, edge, next);
        edge = next;
    }
}

json_t *borders_between(const struct borders *borders, cell_set cells, cell_set others)
{
    struct tracing *tracing = memory_new(1, sizeof *tracing);
    tracing->borders = borders;
    tracing->cells = cells;
    tracing->others = others;

    /* Every loop goes east somewhere. */
    for (int y = 0; y < borders->down; y++) {
        for (int x = 0; x < borders->across; x++) {
            struct edge east = {{x, y}};
            if (is_on_outline(tracing, east) && !*done_mark(tracing, east)) {
                trace_loop(tracing, east);
            }
        }
    }

    json_t *path = svg_path_finish(&tracing->path);
    free(tracing);
    return path;
}

json_t *borders_around(const struct borders *borders, cell_set cells)
{
    return borders_between(borders, cells, ~cells);
}

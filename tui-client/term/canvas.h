/* A grid of cells that a frame is drawn into. Everything is clipped, and text is laid out by its
 * width on the screen and cut only between characters. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/macros.h"
#include "client/input/click.h"
#include "tui-client/term/cluster_table.h"
#include "tui-client/term/ink.h"

enum {
    INK_KEEP = INK_COUNT /* as a background: whatever is there */
};

/* A blank has the same ink everywhere, so cells that look alike are equal. */
struct cell {
    unsigned glyph : 19; /* a codepoint or a cluster's number; 0 in the right half of a wide one */
    unsigned ink : 6;
    unsigned ground : 6;
    unsigned bold : 1;
};
_Static_assert(sizeof(struct cell) == 4 && INK_COUNT <= 1 << 6, "a cell fills four bytes");

static inline bool cell_equals(struct cell a, struct cell b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline struct cell cell_blank(enum ink ground)
{
    return (struct cell){.glyph = ' ', .ink = INK_TEXT, .ground = ground};
}

struct style {
    uint8_t ink;
    uint8_t ground;
    bool bold;
};

struct rect {
    int x;
    int y;
    int width;
    int height;
};

/* A click that waits for the next frame, whose drawing tells what is under it. */
struct probe {
    int x;
    int y;
    bool has_hit;
    struct click click; /* the topmost so far */
    float across;
};

struct canvas {
    int width;
    int height;
    struct cell *cells;
    struct cluster_table *clusters; /* NULL until it needs one */
    bool is_borrowed;
    bool unicode;        /* pictures are drawn with symbols, and otherwise with ASCII */
    bool unicode_text;   /* text keeps its characters even so */
    bool wide_ambiguous; /* the terminal may give those of ambiguous width two cells */
    bool rich;           /* backgrounds have colours fine enough to draw with */
    bool thin;           /* the link is so slow that texture and foam are left out */
    struct probe *probe; /* NULL in nearly every frame */
    bool has_cursor;
    int cursor_x;
    int cursor_y;
};

static inline struct style plain(enum ink ink)
{
    return (struct style){(uint8_t)ink, INK_KEEP, false};
}

static inline struct style strong(enum ink ink)
{
    return (struct style){(uint8_t)ink, INK_KEEP, true};
}

static inline struct style on_ground(enum ink ink, enum ink ground)
{
    return (struct style){(uint8_t)ink, (uint8_t)ground, false};
}

static inline struct rect rect_inset(struct rect rect, int columns, int rows)
{
    return (struct rect){rect.x + columns, rect.y + rows, rect.width - 2 * columns,
                         rect.height - 2 * rows};
}

static inline struct rect rect_row(struct rect rect, int row)
{
    return (struct rect){rect.x, rect.y + row, rect.width, 1};
}

static inline bool rect_contains(struct rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/* Each cuts a strip off one side of `rest` and returns it. */
struct rect rect_take_top(struct rect *rest, int rows);
struct rect rect_take_bottom(struct rect *rest, int rows);
struct rect rect_take_left(struct rect *rest, int columns);
struct rect rect_take_right(struct rect *rest, int columns);
struct rect rect_centre(struct rect outer, int width, int height);

static inline struct rect canvas_bounds(const struct canvas *canvas)
{
    return (struct rect){0, 0, canvas->width, canvas->height};
}

/* One of two, by whether the canvas takes Unicode. */
#define GLYPH(canvas, fine, ascii) ((canvas)->unicode ? (fine) : (ascii))

void canvas_resize(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);

/* Has a canvas without cells draw in those of another, which must never be the smaller. So many
 * games can share one, if each shows its frame before the next draws. */
void canvas_borrow(struct canvas *canvas, struct canvas *lender);

/* Blank paper, with no cursor. */
void canvas_clear(struct canvas *canvas);

/* Copies a picture that has no wide characters onto blank paper. */
void canvas_paste(struct canvas *canvas, int x, int y, const struct canvas *picture);

/* NULL outside it. */
static inline struct cell *canvas_cell(const struct canvas *canvas, int x, int y)
{
    return rect_contains(canvas_bounds(canvas), x, y) ? &canvas->cells[y * canvas->width + x]
                                                      : NULL;
}

/* The codepoints of one of the present frame's cells. */
struct cluster_text canvas_spell(const struct canvas *canvas, struct cell cell);

/* Says what a click on this part means, in place of whatever is under it. */
static inline void canvas_offer_click(struct canvas *canvas, struct rect rect, struct click click)
{
    struct probe *probe = canvas->probe;
    if (probe != NULL && rect_contains(rect, probe->x, probe->y)) {
        *probe = (struct probe){probe->x, probe->y, true, click,
                                ((float)(probe->x - rect.x) + 0.5F) / (float)rect.width};
    }
}

/* For a glyph that is one column wide. */
void canvas_put(struct canvas *canvas, int x, int y, uint32_t glyph, struct style style);
void canvas_fill(struct canvas *canvas, struct rect rect, uint32_t glyph, struct style style);

/* These write at the left of `line`, and move that past what they wrote. */
void canvas_text(struct canvas *canvas, struct rect *line, struct style style, const char *text);
PRINTF_LIKE(4, 5)
void canvas_print(struct canvas *canvas, struct rect *line, struct style style, const char *format,
                  ...);

enum align {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT
};
PRINTF_LIKE(5, 6)
void canvas_label(struct canvas *canvas, struct rect line, enum align align, struct style style,
                  const char *format, ...);

/* Whether a character is given two cells here although the C library gives it one. */
bool canvas_widens(const struct canvas *canvas, uint32_t glyph);

/* By the C library's widths, which are what ncurses goes by, and canvas_widens(). */
int canvas_text_width(const struct canvas *canvas, const char *text);

/* How many bytes of the text fit in so many columns. */
size_t canvas_text_fit(const struct canvas *canvas, const char *text, int columns);

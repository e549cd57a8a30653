#include "tui-client/term/term.h"

#include "tui-client/term/escapes.h"

enum {
    USUAL_COLUMNS = 80,
    USUAL_ROWS = 24,
    ANSWER_PATIENCE_MS = 500,
    CELLS_AT_ONCE = 8,
};

void term_resize(struct term *term, int columns, int rows)
{
    columns = columns > 0 ? columns : USUAL_COLUMNS;
    rows = rows > 0 ? rows : USUAL_ROWS;
    canvas_resize(&term->canvas, columns, rows);
    canvas_resize(&term->shown, columns, rows);
    term->resume_row = 0;
    term->needs_repaint = false;
}

void term_destroy(struct term *term)
{
    canvas_free(&term->canvas);
    canvas_free(&term->shown);
}

const char *term_first_query(struct term *term, int64_t now_ms)
{
    pacer_note_frame(&term->pacer, 0, now_ms);
    return term->repertoire.awaits_answer ? REPERTOIRE_PROBE : ESCAPE_ASK_POSITION;
}

const char *term_change_mouse(struct term *term)
{
    static const char *const requests[] = {[MOUSE_OFF] = ESCAPE_MOUSE_OFF,
                                           [MOUSE_CLICKS] = ESCAPE_MOUSE_CLICKS,
                                           [MOUSE_MOTION] = ESCAPE_MOUSE_MOTION};

    bool changes = term->mouse != term->wanted_mouse;
    term->mouse = term->wanted_mouse;
    return changes ? requests[term->mouse] : "";
}

void term_set_look(struct term *term, enum palette palette, enum glyphs glyphs)
{
    if (term->colours < BASIC_COLOURS) {
        palette = PALETTE_NONE;
    }

    /* Eight colours and ASCII take a fraction of the bytes. */
    bool thin = term->pacer.is_thin && !term->never_thins && glyphs == GLYPHS_AUTO;
    bool rich = palette != PALETTE_NONE && term->colours >= RICH_COLOURS && !thin;
    if (palette != term->palette || rich != term->canvas.rich) {
        term->palette = palette;
        term->canvas.rich = rich;
        term->needs_repaint = true;
    }
    term->canvas.thin = thin;
    repertoire_apply(&term->repertoire, glyphs, &term->canvas);
}

static int16_t colour_of(const struct term *term, enum ink ink, bool as_ground)
{
    const struct ink_recipe *recipe = &ink_recipes[ink];
    bool adjusted = term->palette == PALETTE_COLOUR_BLIND && recipe->colour_blind != 0;
    if (term->canvas.rich) {
        return (int16_t)(adjusted ? recipe->colour_blind : recipe->rich);
    }

    int colour = as_ground ? recipe->basic_ground : recipe->basic;
    return (int16_t)(adjusted && colour == BASIC_GREEN ? BASIC_CYAN : colour);
}

struct pen term_pen(const struct term *term, struct cell cell)
{
    bool stands_out = !term->canvas.rich && !term->canvas.thin && ink_recipes[cell.ink].bold;
    bool bold = stands_out || (cell.bold && !term->frugal);
    if (term->palette == PALETTE_NONE) {
        return (struct pen){NO_COLOUR, NO_COLOUR, bold,
                            ink_recipes[cell.ground].basic_ground != BASIC_BLACK};
    }
    return (struct pen){colour_of(term, cell.ink, false), colour_of(term, cell.ground, true), bold};
}

/* The first column from `x` on where two rows differ, or their width. */
static int find_change(const struct cell *wanted, const struct cell *shown, int x, int width)
{
    while (x + CELLS_AT_ONCE <= width &&
           memcmp(wanted + x, shown + x, CELLS_AT_ONCE * sizeof *shown) == 0) {
        x += CELLS_AT_ONCE;
    }
    while (x < width && cell_equals(wanted[x], shown[x])) {
        x++;
    }
    return x;
}

static int show_row(struct term *term, int y, span_writer *write, void *context)
{
    const struct cell *wanted = canvas_cell(&term->canvas, 0, y);
    struct cell *shown = canvas_cell(&term->shown, 0, y);
    int width = term->canvas.width;
    if (memcmp(wanted, shown, (size_t)width * sizeof *shown) == 0) {
        return 0;
    }

    int weight = 0;
    for (int x = find_change(wanted, shown, 0, width); x < width;
         x = find_change(wanted, shown, x, width)) {
        int first = x;
        for (; x < width && !cell_equals(wanted[x], shown[x]); x++) {
            if (x == first || !cell_equals(wanted[x], wanted[x - 1])) {
                weight++;
            }
            shown[x] = wanted[x];
        }
        write(context, first, y, x - first);
    }
    return weight;
}

int term_show_cells(struct term *term, int64_t now_ms, span_writer *write, void *context)
{
    int height = term->canvas.height;
    int budget = pacer_budget(&term->pacer, now_ms);
    int weight = 0;
    int rows = 0;
    for (; rows < height && weight < budget; rows++) {
        weight += show_row(term, (term->resume_row + rows) % height, write, context);
    }

    term->unfinished = rows < height;
    term->resume_row = term->unfinished ? (term->resume_row + rows) % height : 0;
    return weight;
}

bool term_show_cursor(struct term *term)
{
    const struct canvas *canvas = &term->canvas;
    struct canvas *shown = &term->shown;
    bool has_changed = canvas->has_cursor != shown->has_cursor ||
                       canvas->cursor_x != shown->cursor_x || canvas->cursor_y != shown->cursor_y;

    shown->has_cursor = canvas->has_cursor;
    shown->cursor_x = canvas->cursor_x;
    shown->cursor_y = canvas->cursor_y;
    return has_changed;
}

int64_t term_parting_deadline_ms(const struct term *term, int64_t now_ms)
{
    return now_ms + ANSWER_PATIENCE_MS + term->pacer.round_trip_ms;
}

bool term_collect_answers(struct term *term, int64_t now_ms)
{
    for (struct key key;
         term->pacer.in_flight > 0 && keyboard_next(&term->keyboard, true, now_ms, &key);) {
        if (key.kind == KEY_KIND_POSITION) {
            pacer_note_answer(&term->pacer, now_ms);
        }
    }
    return term->pacer.answers && term->pacer.in_flight > 0;
}

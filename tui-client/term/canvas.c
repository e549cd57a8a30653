#include "tui-client/term/canvas.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    PRINT_SIZE = 1024
};

struct rect rect_take_top(struct rect *rest, int rows)
{
    struct rect strip = {rest->x, rest->y, rest->width, CLAMP(rows, 0, MAX(rest->height, 0))};
    rest->y += strip.height;
    rest->height -= strip.height;
    return strip;
}

struct rect rect_take_bottom(struct rect *rest, int rows)
{
    rows = CLAMP(rows, 0, MAX(rest->height, 0));
    rest->height -= rows;
    return (struct rect){rest->x, rest->y + rest->height, rest->width, rows};
}

struct rect rect_take_left(struct rect *rest, int columns)
{
    struct rect strip = {rest->x, rest->y, CLAMP(columns, 0, MAX(rest->width, 0)), rest->height};
    rest->x += strip.width;
    rest->width -= strip.width;
    return strip;
}

struct rect rect_take_right(struct rect *rest, int columns)
{
    columns = CLAMP(columns, 0, MAX(rest->width, 0));
    rest->width -= columns;
    return (struct rect){rest->x + rest->width, rest->y, columns, rest->height};
}

struct rect rect_centre(struct rect outer, int width, int height)
{
    width = MIN(width, outer.width);
    height = MIN(height, outer.height);
    return (struct rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2,
                         width, height};
}

void canvas_resize(struct canvas *canvas, int width, int height)
{
    free(canvas->cells);
    canvas->cells = memory_new((size_t)width * (size_t)height, sizeof(struct cell));
    canvas->width = width;
    canvas->height = height;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

void canvas_clear(struct canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        canvas->cells[i] = (struct cell){.glyph = ' ', .ink = INK_TEXT, .ground = INK_PAPER};
    }
    canvas->has_cursor = false;
    canvas->cursor_x = 0;
    canvas->cursor_y = 0;
}

void canvas_paste(struct canvas *canvas, int x, int y, const struct canvas *picture)
{
    int width = MIN(picture->width, canvas->width - x);
    for (int row = 0; row < picture->height && width > 0; row++) {
        struct cell *to = canvas_cell(canvas, x, y + row);
        if (to != NULL) {
            memcpy(to, canvas_cell(picture, 0, row), (size_t)width * sizeof *to);
        }
    }
}

struct cell *canvas_cell(const struct canvas *canvas, int x, int y)
{
    return rect_contains(canvas_bounds(canvas), x, y) ? &canvas->cells[y * canvas->width + x]
                                                      : NULL;
}

static void blank(struct cell *cell)
{
    *cell = (struct cell){.glyph = ' ', .ink = cell->ink, .ground = cell->ground};
}

void canvas_put(struct canvas *canvas, int x, int y, uint32_t glyph, struct style style)
{
    struct cell *cell = canvas_cell(canvas, x, y);
    if (cell == NULL) {
        return;
    }

    /* Half of a wide character can't stay. */
    if (cell->glyph == 0 && x > 0) {
        blank(cell - 1);
    }
    if (x + 1 < canvas->width && cell[1].glyph == 0) {
        blank(cell + 1);
    }
    *cell = (struct cell){.glyph = glyph,
                          .ink = style.ink,
                          .ground = style.ground == INK_KEEP ? cell->ground : style.ground,
                          .bold = style.bold};
}

void canvas_fill(struct canvas *canvas, struct rect rect, uint32_t glyph, struct style style)
{
    int left = MAX(rect.x, 0);
    int right = MIN(rect.x + rect.width, canvas->width) - 1;
    for (int y = MAX(rect.y, 0); y < MIN(rect.y + rect.height, canvas->height) && left <= right;
         y++) {
        canvas_put(canvas, right, y, glyph, style);
        canvas_put(canvas, left, y, glyph, style);
        for (struct cell *cell = &canvas->cells[y * canvas->width + left + 1];
             cell < &canvas->cells[y * canvas->width + right]; cell++) {
            *cell = (struct cell){.glyph = glyph,
                                  .ink = style.ink,
                                  .ground = style.ground == INK_KEEP ? cell->ground : style.ground,
                                  .bold = style.bold};
        }
    }
}

static bool takes_any_text(const struct canvas *canvas)
{
    return canvas->unicode || canvas->unicode_text;
}

bool canvas_widens(const struct canvas *canvas, uint32_t glyph)
{
    /* Terminals differ on which they widen, so these are whole blocks: Latin to Cyrillic, symbols,
     * private use, and enclosed letters. One that stays narrow only has a gap after it. */
    static const uint32_t blocks[][2] = {
        {0xA1, 0x45F}, {0x2010, 0x33FF}, {0xE000, 0xF8FF}, {0xFFFD, 0xFFFD}, {0x1F100, 0x1F1AC}};

    for (int i = 0; canvas->wide_ambiguous && i < COUNT_OF(blocks); i++) {
        if (glyph >= blocks[i][0] && glyph <= blocks[i][1]) {
            return wcwidth((wchar_t)glyph) == 1;
        }
    }
    return false;
}

/* Takes one codepoint as the canvas will show it, and returns its width. */
static int take_glyph(const struct canvas *canvas, const char **text, uint32_t *glyph)
{
    int32_t codepoint = (unsigned char)**text;
    if (codepoint >= ' ' && codepoint <= '~') {
        ++*text;
        *glyph = (uint32_t)codepoint;
        return 1;
    }

    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &codepoint);
    *text += MAX(size, 1);
    int width = size > 0 && text_codepoint_is_clean(codepoint) ? wcwidth(codepoint) : -1;
    if (takes_any_text(canvas) && width >= 0) {
        *glyph = (uint32_t)codepoint;
        return canvas_widens(canvas, *glyph) ? 2 : width;
    }

    /* An accented Latin letter keeps its letter. */
    int32_t parts[4] = {'?'};
    if (size > 0) {
        utf8proc_decompose_char(codepoint, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    }
    *glyph = parts[0] > ' ' && parts[0] <= '~' ? (uint32_t)parts[0] : '?';
    return size > 0 && utf8proc_charwidth(codepoint) == 0 ? 0 : 1;
}

int canvas_text_width(const struct canvas *canvas, const char *text)
{
    int width = 0;
    for (uint32_t glyph; *text != '\0';) {
        width += take_glyph(canvas, &text, &glyph);
    }
    return width;
}

size_t canvas_text_fit(const struct canvas *canvas, const char *text, int columns)
{
    const char *end = text;
    while (*end != '\0') {
        bool is_simple = (unsigned char)end[0] < 0x80 && (unsigned char)end[1] < 0x80;
        const char *next = end + (is_simple ? 1 : text_character_size(end));
        uint32_t glyph;
        for (const char *at = end; at < next;) {
            columns -= take_glyph(canvas, &at, &glyph);
        }
        if (columns < 0) {
            break;
        }
        end = next;
    }
    return (size_t)(end - text);
}

static void add_mark(struct cell *cell, uint32_t mark)
{
    for (int i = 0; i < CELL_MARKS; i++) {
        if (cell->marks[i] == 0) {
            cell->marks[i] = mark;
            return;
        }
    }
}

void canvas_text(struct canvas *canvas, struct rect *line, struct style style, const char *text)
{
    int room = line->height > 0 ? MIN(line->width, canvas->width - line->x) : 0;
    struct cell *last = NULL;
    for (const char *end = text + canvas_text_fit(canvas, text, room); text < end;) {
        uint32_t glyph;
        int width = take_glyph(canvas, &text, &glyph);
        if (width == 0) {
            if (last != NULL && takes_any_text(canvas)) {
                add_mark(last, glyph);
            }
            continue;
        }

        canvas_put(canvas, line->x + width - 1, line->y, ' ', style);
        canvas_put(canvas, line->x, line->y, glyph, style);
        last = canvas_cell(canvas, line->x, line->y);
        if (width == 2 && last != NULL) {
            last[1].glyph = 0;
        }
        rect_take_left(line, width);
    }
}

void canvas_print(struct canvas *canvas, struct rect *line, struct style style, const char *format,
                  ...)
{
    char text[PRINT_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    canvas_text(canvas, line, style, text);
}

void canvas_label(struct canvas *canvas, struct rect line, enum align align, struct style style,
                  const char *format, ...)
{
    char text[PRINT_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    if (align != ALIGN_LEFT) {
        int spare = line.width - canvas_text_width(canvas, text);
        rect_take_left(&line, align == ALIGN_CENTRE ? spare / 2 : spare);
    }
    canvas_text(canvas, &line, style, text);
}

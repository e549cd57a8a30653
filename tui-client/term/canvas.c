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
    if (!canvas->is_borrowed) {
        free(canvas->cells);
        canvas->cells = memory_new((size_t)width * (size_t)height, sizeof(struct cell));
    }
    canvas->width = width;
    canvas->height = height;
}

void canvas_free(struct canvas *canvas)
{
    if (!canvas->is_borrowed) {
        free(canvas->cells);
        free(canvas->clusters);
    }
    *canvas = (struct canvas){0};
}

static struct cluster_table *clusters_of(struct canvas *canvas)
{
    if (canvas->clusters == NULL) {
        canvas->clusters = memory_new(1, sizeof *canvas->clusters);
    }
    return canvas->clusters;
}

void canvas_borrow(struct canvas *canvas, struct canvas *lender)
{
    canvas->cells = lender->cells;
    canvas->clusters = clusters_of(lender);
    canvas->is_borrowed = true;
}

static void fill_cells(struct cell *cells, int count, struct cell cell)
{
    _Static_assert(sizeof(wchar_t) == sizeof cell, "wmemset() fills with whole cells");

    wchar_t pattern;
    memcpy(&pattern, &cell, sizeof pattern);
    wmemset((wchar_t *)cells, pattern, (size_t)count);
}

void canvas_clear(struct canvas *canvas)
{
    fill_cells(canvas->cells, canvas->width * canvas->height, cell_blank(INK_PAPER));
    if (canvas->clusters != NULL) {
        cluster_table_clear(canvas->clusters);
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

struct cluster_text canvas_spell(const struct canvas *canvas, struct cell cell)
{
    if (cell.glyph < FIRST_CLUSTER) {
        return (struct cluster_text){{cell.glyph}};
    }

    const struct cluster_text *text = cluster_table_find(canvas->clusters, cell.glyph);
    return text != NULL ? *text : (struct cluster_text){{'?'}};
}

static struct cell cell_over(struct cell under, uint32_t glyph, struct style style)
{
    enum ink ground = style.ground == INK_KEEP ? under.ground : style.ground;
    return glyph == ' ' ? cell_blank(ground) : (struct cell){glyph, style.ink, ground, style.bold};
}

/* Half of a wide character can't stay, so this comes before writing from `left` to `right`. */
static void free_halves(const struct canvas *canvas, struct cell *row, int left, int right)
{
    if (row[left].glyph == 0 && left > 0) {
        row[left - 1] = cell_blank(row[left - 1].ground);
    }
    if (right + 1 < canvas->width && row[right + 1].glyph == 0) {
        row[right + 1] = cell_blank(row[right + 1].ground);
    }
}

void canvas_put(struct canvas *canvas, int x, int y, uint32_t glyph, struct style style)
{
    struct cell *cell = canvas_cell(canvas, x, y);
    if (cell != NULL) {
        free_halves(canvas, cell - x, x, x);
        *cell = cell_over(*cell, glyph, style);
    }
}

void canvas_fill(struct canvas *canvas, struct rect rect, uint32_t glyph, struct style style)
{
    int left = MAX(rect.x, 0);
    int right = MIN(rect.x + rect.width, canvas->width) - 1;
    for (int y = MAX(rect.y, 0); y < MIN(rect.y + rect.height, canvas->height) && left <= right;
         y++) {
        struct cell *row = canvas_cell(canvas, 0, y);
        free_halves(canvas, row, left, right);
        if (style.ground != INK_KEEP) {
            fill_cells(row + left, right - left + 1, cell_over(row[left], glyph, style));
            continue;
        }
        for (int x = left; x <= right; x++) {
            row[x] = cell_over(row[x], glyph, style);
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

/* Arrows, and lines, blocks and shapes short of those that are also emoji. */
static bool is_drawing_symbol(int32_t codepoint)
{
    return (codepoint >= 0x2190 && codepoint <= 0x21FF) ||
           (codepoint >= 0x2500 && codepoint <= 0x25FC);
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
    if (canvas->unicode && is_drawing_symbol(codepoint)) {
        *glyph = (uint32_t)codepoint;
        return 1;
    }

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

/* How much of the text's start is printable ASCII, which takes one column for each byte. */
static int count_simple(const char *text)
{
    int count = 0;
    while (text[count] >= ' ' && text[count] <= '~') {
        count++;
    }
    return count;
}

int canvas_text_width(const struct canvas *canvas, const char *text)
{
    int width = count_simple(text);
    text += width;
    for (uint32_t glyph; *text != '\0';) {
        width += take_glyph(canvas, &text, &glyph);
    }
    return width;
}

size_t canvas_text_fit(const struct canvas *canvas, const char *text, int columns)
{
    int simple = count_simple(text);
    if (text[simple] == '\0') {
        return (size_t)CLAMP(columns, 0, simple);
    }

    /* No character is wider than its bytes are many. */
    size_t size = strlen(text);
    if (columns >= 0 && size <= (size_t)columns) {
        return size;
    }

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

/* Beyond the table's room, marks are dropped. */
static uint32_t glyph_for(struct canvas *canvas, const struct cluster_text *text)
{
    uint32_t base = text->parts[0];
    if (text->parts[1] == 0 && base < FIRST_CLUSTER) {
        return base;
    }

    uint32_t glyph = cluster_table_add(clusters_of(canvas), text);
    if (glyph != 0) {
        return glyph;
    }
    return base < FIRST_CLUSTER ? base : '?';
}

/* Takes the marks that follow a character, and adds as many as it has room for. */
static void take_marks(const struct canvas *canvas, const char **text, const char *end,
                       struct cluster_text *character)
{
    int count = 1;
    uint32_t mark;
    for (const char *next = *text; next < end && take_glyph(canvas, &next, &mark) == 0;) {
        *text = next;
        if (count < CLUSTER_PARTS && takes_any_text(canvas)) {
            character->parts[count++] = mark;
        }
    }
}

static void put_any_text(struct canvas *canvas, struct rect *line, struct style style,
                         const char *text, const char *end)
{
    while (text < end) {
        struct cluster_text character = {0};
        int width = take_glyph(canvas, &text, &character.parts[0]);
        if (width == 0) {
            continue;
        }

        take_marks(canvas, &text, end, &character);
        canvas_put(canvas, line->x + width - 1, line->y, ' ', style);
        canvas_put(canvas, line->x, line->y, glyph_for(canvas, &character), style);
        struct cell *cell = canvas_cell(canvas, line->x, line->y);
        if (width == 2 && cell != NULL) {
            cell[1].glyph = 0;
        }
        rect_take_left(line, width);
    }
}

void canvas_text(struct canvas *canvas, struct rect *line, struct style style, const char *text)
{
    int room = line->height > 0 ? MIN(line->width, canvas->width - line->x) : 0;
    int simple = count_simple(text);
    struct cell *first = canvas_cell(canvas, line->x, line->y);
    if (text[simple] != '\0' || first == NULL) {
        put_any_text(canvas, line, style, text, text + canvas_text_fit(canvas, text, room));
        return;
    }

    int count = CLAMP(room, 0, simple);
    if (count > 0) {
        free_halves(canvas, first - line->x, line->x, line->x + count - 1);
    }
    for (int i = 0; i < count; i++) {
        first[i] = cell_over(first[i], (uint32_t)text[i], style);
    }
    rect_take_left(line, count);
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

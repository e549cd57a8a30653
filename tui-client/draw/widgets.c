#include "tui-client/draw/widgets.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

struct rect widget_box(struct canvas *canvas, struct rect rect, const char *title, enum ink ground)
{
    struct style frame = on_ground(INK_FRAME, ground);
    int right = rect.x + rect.width - 1;
    int bottom = rect.y + rect.height - 1;
    if (rect.width < 2 || rect.height < 2) {
        return (struct rect){0};
    }

    canvas_fill(canvas, rect, GLYPH(canvas, U'─', '-'), frame);
    canvas_fill(canvas, rect_inset(rect, 0, 1), GLYPH(canvas, U'│', '|'), frame);
    canvas_fill(canvas, rect_inset(rect, 1, 1), ' ', on_ground(INK_TEXT, ground));
    canvas_put(canvas, rect.x, rect.y, GLYPH(canvas, U'╭', '+'), frame);
    canvas_put(canvas, right, rect.y, GLYPH(canvas, U'╮', '+'), frame);
    canvas_put(canvas, rect.x, bottom, GLYPH(canvas, U'╰', '+'), frame);
    canvas_put(canvas, right, bottom, GLYPH(canvas, U'╯', '+'), frame);

    if (title[0] != '\0') {
        canvas_label(canvas, rect_inset(rect_row(rect, 0), 2, 0), ALIGN_LEFT, strong(INK_ACCENT),
                     " %s ", title);
    }
    return rect_inset(rect, 2, 1);
}

void widget_heading(struct canvas *canvas, struct rect line, const char *title, const char *aside)
{
    canvas_fill(canvas, line, ' ', on_ground(INK_TEXT, INK_CHOSEN));
    line = rect_inset(line, 1, 0);
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%s  ", title);
    canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_TEXT), "%s", aside);
}

struct rect widget_row(struct canvas *canvas, struct rect line, bool chosen)
{
    if (chosen && line.height > 0) {
        canvas_fill(canvas, line, ' ', on_ground(INK_BRIGHT, INK_CHOSEN));
    }
    canvas_text(canvas, &line, strong(INK_OWN), chosen ? GLYPH(canvas, "▸ ", "> ") : "  ");
    return line;
}

struct rect widget_choice(struct canvas *canvas, struct rect line, bool chosen, struct click click)
{
    canvas_offer_click(canvas, line, click);
    return widget_row(canvas, line, chosen);
}

int widget_scroll(int chosen, int count, int height)
{
    return CLAMP(chosen - height / 2, 0, MAX(count - height, 0));
}

size_t widget_wrap_point(const struct canvas *canvas, const char *text, int width)
{
    size_t size = canvas_text_fit(canvas, text, width);
    if (text[size] == '\0') {
        return size;
    }

    for (size_t at = size; at > size / 3; at--) {
        if (text[at] == ' ') {
            return at + 1;
        }
    }
    return size > 0 ? size : text_character_size(text);
}

int widget_count_lines(const struct canvas *canvas, const char *text, int width)
{
    int count = 0;
    for (; *text != '\0'; count++) {
        text += widget_wrap_point(canvas, text, width);
    }
    return count;
}

void widget_paragraph(struct canvas *canvas, struct rect *area, struct style style,
                      const char *text)
{
    while (*text != '\0' && area->height > 0) {
        size_t size = widget_wrap_point(canvas, text, area->width);
        canvas_label(canvas, rect_take_top(area, 1), ALIGN_LEFT, style, "%.*s", (int)size, text);
        text += size;
    }
}

void widget_clauses(struct canvas *canvas, struct rect *line, struct style style, const char *text)
{
    size_t size = canvas_text_fit(canvas, text, line->width);
    for (size_t at = size; text[size] != '\0' && at > 0; at--) {
        if (text[at] == ',' || text[at] == ';') {
            size = at;
            break;
        }
    }
    canvas_print(canvas, line, style, "%.*s", (int)size, text);
}

void widget_bar(struct canvas *canvas, struct rect line, double share, enum ink ink)
{
    canvas_fill(canvas, rect_take_left(&line, (int)(line.width * CLAMP(share, 0, 1) + 0.99)),
                GLYPH(canvas, U'█', '#'), plain(ink));
    canvas_fill(canvas, line, GLYPH(canvas, U'░', '-'), plain(INK_FRAME));
}

void widget_hint(struct canvas *canvas, struct rect *line, const char *key, const char *words)
{
    char label[32];
    key_label(label, sizeof label, key);
    int width = canvas_text_width(canvas, label) + 1 + canvas_text_width(canvas, words);
    if (width <= line->width) {
        canvas_offer_click(canvas, (struct rect){line->x, line->y, width, 1}, (struct click){key});
        canvas_text(canvas, line, strong(INK_ACCENT), label);
        canvas_print(canvas, line, plain(INK_DIM), " %s  ", words);
    }
}

void widget_field(const struct text_field *field, struct canvas *canvas, struct rect line)
{
    const char *first = field->text;
    int after_cursor = canvas_text_width(canvas, field->text + field->cursor);
    while (first < field->text + field->cursor &&
           canvas_text_width(canvas, first) - after_cursor >= line.width) {
        first += text_character_size(first);
    }

    canvas->has_cursor = true;
    canvas->cursor_x = line.x + canvas_text_width(canvas, first) - after_cursor;
    canvas->cursor_y = line.y;
    canvas_text(canvas, &line, plain(INK_BRIGHT), first);
}

void widget_form_row(struct canvas *canvas, struct rect line, const struct page_row *row,
                     bool chosen, struct click click)
{
    line = widget_choice(canvas, line, chosen, click);
    canvas_print(canvas, &line, plain(INK_TEXT), "%s ", row->label);

    if (row->field == FIELD_KEY || row->field == FIELD_AWAITED_KEY) {
        enum ink ink = row->field == FIELD_KEY ? INK_ACCENT : INK_OWN;
        canvas_label(canvas, line, ALIGN_RIGHT, strong(ink), "%s ", row->value);
    } else if (row->field != FIELD_LINK) {
        bool has_arrows = chosen && row->field == FIELD_STEPPED;
        canvas_label(canvas, line, ALIGN_RIGHT, plain(INK_ACCENT), has_arrows ? "< %s >" : "%s  ",
                     row->value);
        if (has_arrows && click.key != NULL) {
            struct rect value = rect_take_right(&line, canvas_text_width(canvas, row->value) + 5);
            click.key = "left";
            canvas_offer_click(canvas, rect_take_left(&value, 3), click);
        }
    }
}

#include "tui-client/game/overlays.h"

#include "client/ui/completion.h"
#include "client/ui/prompt.h"
#include "client/ui/reply.h"
#include "tui-client/draw/widgets.h"

enum {
    ANSWER_COLUMNS = 29, /* the countdown and both keys */
    MOST_PROMPT_ROWS = 3,
    MOST_REPLY_COLUMNS = 110,
    CHOICE_GAP = 2,
    HANGING_COLUMNS = 2,
};

/* The first choice to show, so that the chosen one is in view. */
static int scroll_choices(const struct canvas *canvas, const struct completions *completions,
                          int columns)
{
    int first = MAX(completions->chosen, 0);
    for (int used = 0; first >= 0 && completions->count > 0; first--) {
        used += canvas_text_width(canvas, completions->choices[first]) + CHOICE_GAP;
        if (used > columns) {
            break;
        }
    }
    return MIN(first + 1, MAX(completions->chosen, 0));
}

void overlays_draw_completions(const struct painter *painter, struct rect *area)
{
    struct canvas *canvas = painter->canvas;
    struct completions completions;
    if (!painter->app->chat.is_typing || !completion_describe(painter->app, &completions)) {
        return;
    }

    struct rect line = rect_take_bottom(area, 1);
    canvas_fill(canvas, line, ' ', on_ground(INK_TEXT, INK_PANEL));
    canvas_offer_click(canvas, line, (struct click){0});
    line = rect_inset(line, 1, 0);
    if (completions.usage[0] != '\0') {
        canvas_print(canvas, &line, plain(INK_GOLD), "%s   ", completions.usage);
    }
    if (completions.count == 0) {
        return;
    }

    canvas_text(canvas, &line, strong(INK_ACCENT), "Tab");
    struct rect more = rect_take_right(&line, strlen("..."));
    for (int i = scroll_choices(canvas, &completions, line.width); i < completions.count; i++) {
        bool is_chosen = i == completions.chosen;
        if (canvas_text_width(canvas, completions.choices[i]) + CHOICE_GAP > line.width) {
            canvas_text(canvas, &line, plain(INK_DIM), " ");
            line.width += more.width;
            canvas_text(canvas, &line, plain(INK_DIM), "...");
            return;
        }
        canvas_print(canvas, &line, is_chosen ? strong(INK_OWN) : plain(INK_TEXT),
                     is_chosen ? "[%s]" : " %s ", completions.choices[i]);
    }
}

int overlays_count_prompt_rows(const struct painter *painter)
{
    struct prompt_view view;
    if (!prompt_describe(painter->app, &view)) {
        return 0;
    }

    int columns = painter->canvas->width - ANSWER_COLUMNS - 3;
    return CLAMP(widget_count_lines(painter->canvas, view.text, columns), 1, MOST_PROMPT_ROWS);
}

/* A browser keeps Ctrl-N for a new window, so its page takes Alt in place of Ctrl. */
static void draw_answer(const struct painter *painter, struct rect *line, const char *key,
                        const char *words)
{
    char shown[KEY_NAME_SIZE];
    TEXT_FORMAT(shown, "%s%s", painter->app->host->in_browser ? "alt" : "ctrl", strchr(key, '-'));

    struct rect hint = *line;
    widget_hint(painter->canvas, line, shown, words);
    hint.width -= line->width;
    canvas_offer_click(painter->canvas, hint, (struct click){key});
}

void overlays_draw_prompt(const struct painter *painter, struct rect *area)
{
    struct canvas *canvas = painter->canvas;
    struct prompt_view view;
    if (!prompt_describe(painter->app, &view)) {
        return;
    }

    struct rect strip = rect_take_bottom(area, overlays_count_prompt_rows(painter));
    canvas_fill(canvas, strip, ' ', on_ground(INK_TEXT, INK_CHOSEN));
    canvas_offer_click(canvas, strip, (struct click){0});
    strip = rect_inset(strip, 1, 0);

    struct rect answers = rect_take_right(&strip, ANSWER_COLUMNS);
    answers = rect_take_bottom(&answers, 1);
    canvas_print(canvas, &answers, strong(INK_WAITING), "%6s  ", view.countdown);
    if (view.has_answers) {
        draw_answer(painter, &answers, PROMPT_YES_KEY, "Yes");
        draw_answer(painter, &answers, PROMPT_NO_KEY, "No");
    } else {
        draw_answer(painter, &answers, PROMPT_YES_KEY, "I'm here");
    }

    strip.width--;
    widget_paragraph(canvas, &strip, strong(INK_BRIGHT), view.text);
}

/* At the top of `area`, as far as that goes. Returns the rows that it needs. */
static int draw_reply_line(struct canvas *canvas, struct rect *area, const struct reply_view *view,
                           int index)
{
    const char *text = view->lines[index];
    size_t heading_left = reply_heading_size(view, index);
    enum ink ink = index == 0 && reply_is_table(view) ? INK_ACCENT : INK_BRIGHT;
    int rows = 0;
    for (; *text != '\0'; rows++) {
        int indent = rows > 0 ? HANGING_COLUMNS : 0;
        size_t size = reply_row_size(text, widget_wrap_point(canvas, text, area->width - indent));
        size_t heading = MIN(heading_left, size);
        if (area->height > 0) {
            struct rect row = rect_take_top(area, 1);
            canvas_print(canvas, &row, plain(INK_ACCENT), "%*s%.*s", indent, "", (int)heading,
                         text);
            canvas_print(canvas, &row, plain(ink), "%.*s", (int)(size - heading), text + heading);
        }
        heading_left -= heading;
        text += size;
    }
    return rows;
}

void overlays_draw_reply(const struct painter *painter, struct rect *area)
{
    struct canvas *canvas = painter->canvas;
    struct reply_view view;
    if (!reply_describe(painter->app, &view)) {
        return;
    }

    bool has_frame = view.count > 1;
    int width = has_frame ? MIN(area->width, MOST_REPLY_COLUMNS) : area->width;
    int rows = has_frame ? 2 : widget_count_lines(canvas, view.lines[0], width - 2);
    for (int i = view.first; has_frame && i < view.count; i++) {
        rows += draw_reply_line(canvas, &(struct rect){.width = width - 4}, &view, i);
    }

    struct rect box = rect_centre(rect_take_bottom(area, rows), width, rows);
    canvas_offer_click(canvas, box, (struct click){.prepare = reply_take_click});
    if (!has_frame) {
        canvas_fill(canvas, box, ' ', on_ground(INK_TEXT, INK_PANEL));
        box = rect_inset(box, 1, 0);
        widget_paragraph(canvas, &box, strong(INK_BRIGHT), view.lines[0]);
        return;
    }

    struct rect inside = widget_box(canvas, box, "The shard answers", INK_PANEL);
    canvas_label(canvas, rect_row(inside, inside.height), ALIGN_RIGHT, plain(INK_GOLD), " %s%s%s ",
                 view.first > 0 ? "Page-Up: back  " : "",
                 rows > box.height ? "Page-Down: more  " : "", "Esc closes");
    for (int i = view.first; i < view.count; i++) {
        draw_reply_line(canvas, &inside, &view, i);
    }
}

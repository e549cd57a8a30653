#include "gfx-client/window/overlays.h"

#include <string.h>

#include "base/text.h"
#include "client/ui/completion.h"
#include "client/ui/prompt.h"
#include "client/ui/reply.h"
#include "gfx-client/draw/widgets.h"

enum {
    MARGIN = 24,
    PADDING = 10,
    COUNTDOWN_WIDTH = 80,
    ANSWERS_WIDTH = 270,
    QUESTION_WIDTH = VIEW_WIDTH - 2 * MARGIN - COUNTDOWN_WIDTH - ANSWERS_WIDTH,
    MOST_PROMPT_HEIGHT = 110,
    REPLY_WIDTH = 1160,
    REPLY_TEXT_WIDTH = REPLY_WIDTH - 3 * GAP,
    HANGING_WIDTH = 2 * GAP,
    CELL_WIDTH = 13, /* of a character in a table: about a digit's */
    LEAST_CELL_WIDTH = 11,
    REPLY_FRAME_HEIGHT = GAP + 2 * PADDING + 1,
};

static float choice_width(struct gfx *gfx, const char *choice)
{
    return type_width(&gfx->type, FACE_TEXT, choice) + GAP;
}

/* The first choice to show, so that the chosen one is in view. */
static int scroll_choices(struct gfx *gfx, const struct completions *completions, float width)
{
    int first = MAX(completions->chosen, 0);
    width -= choice_width(gfx, completions->choices[first]);
    while (first > 0 && (width -= choice_width(gfx, completions->choices[first - 1])) >= 0) {
        first--;
    }
    return first;
}

void overlays_draw_completions(struct gfx *gfx, struct box *area)
{
    struct completions completions;
    if (!gfx->app->chat.is_typing || !completion_describe(gfx->app, &completions)) {
        return;
    }

    struct box line = box_take_bottom(area, ROW_HEIGHT);
    display_fill(&gfx->display, line, COLOUR_BUTTON);
    widget_hotspot(gfx, (struct hotspot){line});
    line = box_inset(line, 12, 3);
    if (completions.usage[0] != '\0') {
        widget_words(gfx, &line, FACE_TEXT, COLOUR_OWN, completions.usage);
        box_take_left(&line, 2 * GAP);
    }
    if (completions.count == 0) {
        return;
    }

    widget_words(gfx, &line, FACE_SMALL, COLOUR_ACCENT, "Tab  ");
    for (int i = scroll_choices(gfx, &completions, line.width); i < completions.count; i++) {
        float width = choice_width(gfx, completions.choices[i]);
        if (width > line.width) {
            widget_words(gfx, &line, FACE_TEXT, COLOUR_DIM, "…");
            return;
        }

        struct box box = box_take_left(&line, width);
        if (i == completions.chosen) {
            display_round(&gfx->display, box, 7, COLOUR_CHOSEN);
        }
        type_draw(&gfx->type, box, ALIGN_CENTRE, FACE_TEXT,
                  i == completions.chosen ? COLOUR_OWN : COLOUR_TEXT, completions.choices[i]);
    }
}

float overlays_prompt_height(struct gfx *gfx)
{
    struct prompt_view view;
    if (!prompt_describe(gfx->app, &view)) {
        return 0;
    }

    float height = widget_wrapped_height(gfx, FACE_BOLD, view.text, QUESTION_WIDTH) + 2 * PADDING;
    return CLAMP(height, ROW_HEIGHT, MOST_PROMPT_HEIGHT);
}

void overlays_draw_prompt(struct gfx *gfx, struct box *area)
{
    struct prompt_view view;
    if (!prompt_describe(gfx->app, &view)) {
        return;
    }

    struct box strip = box_take_bottom(area, overlays_prompt_height(gfx));
    display_fill(&gfx->display, strip, COLOUR_CHOSEN);
    display_fill(&gfx->display, (struct box){strip.x, strip.y, 8, strip.height}, COLOUR_WAITING);
    widget_hotspot(gfx, (struct hotspot){strip});
    strip = box_inset(strip, MARGIN, 0);

    struct box answers = box_take_right(&strip, ANSWERS_WIDTH);
    if (view.has_answers) {
        widget_button(gfx, &answers, PROMPT_YES_KEY, "Yes");
        widget_button(gfx, &answers, PROMPT_NO_KEY, "No");
    } else {
        widget_button(gfx, &answers, PROMPT_YES_KEY, "I'm here");
    }
    type_draw(&gfx->type, box_take_right(&strip, COUNTDOWN_WIDTH), ALIGN_LEFT, FACE_TEXT,
              COLOUR_WAITING, view.countdown);

    strip = box_inset(strip, 0, PADDING);
    widget_wrapped(gfx, &strip, FACE_BOLD, COLOUR_BRIGHT, view.text);
}

static int count_characters(const char *text, size_t size)
{
    int count = 0;
    for (size_t at = 0; at < size; at += text_character_size(text + at)) {
        count++;
    }
    return count;
}

/* The width to give each character, or 0 if it is no table, or too wide for one. */
static float measure_cell(const struct reply_view *view)
{
    int longest = 1;
    for (int i = 0; i < view->count; i++) {
        longest = MAX(longest, count_characters(view->lines[i], strlen(view->lines[i])));
    }

    float width = MIN((float)CELL_WIDTH, (float)REPLY_TEXT_WIDTH / (float)longest);
    return reply_is_table(view) && width >= LEAST_CELL_WIDTH ? width : 0;
}

/* The font's blanks are narrow, so each column is put where a terminal would have it. */
static void draw_table_row(struct gfx *gfx, struct box row, const char *text, float cell_width,
                           colour paint)
{
    for (const char *at = text + strspn(text, " "); *at != '\0'; at += strspn(at, " ")) {
        const char *gap = strstr(at, "  ");
        size_t size = gap != NULL ? (size_t)(gap - at) : strlen(at);
        struct box column = row;
        box_take_left(&column, cell_width * (float)count_characters(text, (size_t)(at - text)));
        widget_label(gfx, column, ALIGN_LEFT, FACE_TEXT, paint, "%.*s", (int)size, at);
        at += size;
    }
}

/* At the top of `area`, as far as that goes. Returns the height that it needs. */
static float draw_reply_line(struct gfx *gfx, struct box *area, const struct reply_view *view,
                             int index)
{
    const char *text = view->lines[index];
    float cell_width = measure_cell(view);
    if (cell_width > 0) {
        if (area->height > GAP) {
            draw_table_row(gfx, box_take_top(area, LINE_HEIGHT), text, cell_width,
                           index == 0 ? COLOUR_ACCENT : COLOUR_BRIGHT);
        }
        return LINE_HEIGHT;
    }

    size_t heading_left = view->count > 1 ? reply_heading_size(view, index) : 0;
    float height = 0;
    while (*text != '\0') {
        float indent = height > 0 && view->count > 1 ? HANGING_WIDTH : 0;
        size_t size =
            reply_row_size(text, type_fit(&gfx->type, FACE_TEXT, text, area->width - indent, true));
        size_t heading_size = MIN(heading_left, size);
        if (area->height > GAP) {
            char heading[CHAT_SIZE];
            TEXT_FORMAT(heading, "%.*s", (int)heading_size, text);
            struct box row = box_take_top(area, LINE_HEIGHT);
            box_take_left(&row, indent);
            widget_words(gfx, &row, FACE_TEXT, COLOUR_ACCENT, heading);
            widget_label(gfx, row, ALIGN_LEFT, FACE_TEXT, COLOUR_BRIGHT, "%.*s",
                         (int)(size - heading_size), text + heading_size);
        }
        heading_left -= heading_size;
        text += size;
        height += LINE_HEIGHT;
    }
    return height;
}

void overlays_draw_reply(struct gfx *gfx, struct box *area)
{
    struct reply_view view;
    if (!reply_describe(gfx->app, &view)) {
        return;
    }

    bool has_title = view.count > 1;
    float height = REPLY_FRAME_HEIGHT + (has_title ? ROW_HEIGHT : 0);
    for (int i = view.first; i < view.count; i++) {
        height += draw_reply_line(gfx, &(struct box){.width = REPLY_TEXT_WIDTH}, &view, i);
    }

    float fitted =
        type_width(&gfx->type, FACE_TEXT, view.lines[0]) + 4 + REPLY_WIDTH - REPLY_TEXT_WIDTH;
    float width = has_title ? REPLY_WIDTH : MIN(fitted, REPLY_WIDTH);
    struct box box = box_centre(box_take_bottom(area, height), width, height);
    widget_hotspot(gfx, (struct hotspot){box, {.prepare = reply_take_click}});

    /* A bright rim, or it would be lost among the panels that it lies on. */
    display_round(&gfx->display, box_inset(box, GAP / 2.0F - 4, GAP / 2.0F - 4), 14, COLOUR_ACCENT);
    struct box inside = widget_panel(gfx, box, has_title ? "The shard answers" : "");
    if (has_title) {
        widget_label(gfx, (struct box){inside.x, inside.y - ROW_HEIGHT, inside.width, ROW_HEIGHT},
                     ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM, "%s%sEsc closes",
                     view.first > 0 ? "Page-Up: back    " : "",
                     height > box.height ? "Page-Down: more    " : "");
    }
    for (int i = view.first; i < view.count && inside.height > GAP; i++) {
        draw_reply_line(gfx, &inside, &view, i);
    }
}

#include "gfx-client/draw/widgets.h"

#include <stdarg.h>

#include "client/model/chat_label.h"
#include "client/model/link_status.h"
#include "client/ui/reply.h"

enum {
    NARROW_CHAT_WIDTH = 300
};

colour widget_allegiance_colour(const struct gfx *gfx, enum allegiance allegiance)
{
    static const colour palettes[][3] = {
        [PALETTE_STANDARD] = {COLOUR_OWN, COLOUR_ALLY, COLOUR_ENEMY},
        [PALETTE_COLOUR_BLIND] = {COLOUR_BRIGHT, 0x6cb8ff, 0xff8c1a},
        [PALETTE_NONE] = {COLOUR_BRIGHT, 0xb8b8b8, 0x707070}};
    return palettes[gfx->app->options.palette][allegiance];
}

enum {
    BUTTON_PADDING = 32,
    BUTTON_GAP = 8
};

colour widget_tone_colour(const struct gfx *gfx, enum tone tone)
{
    static const colour colours[TONE_COUNT] = {[TONE_PLAIN] = COLOUR_BRIGHT,
                                               [TONE_OWN] = COLOUR_OWN,
                                               [TONE_GOOD] = COLOUR_GOOD,
                                               [TONE_WAITING] = COLOUR_WAITING,
                                               [TONE_BAD] = COLOUR_ENEMY};

    if (tone == TONE_ALLY || tone == TONE_ENEMY) {
        return widget_allegiance_colour(gfx,
                                        tone == TONE_ALLY ? ALLEGIANCE_ALLY : ALLEGIANCE_ENEMY);
    }
    return colours[tone];
}

void widget_label(struct gfx *gfx, struct box box, enum align align, enum face face, colour paint,
                  const char *format, ...)
{
    char text[1024];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);
    type_draw(&gfx->type, box, align, face, paint, text);
}

void widget_words(struct gfx *gfx, struct box *line, enum face face, colour paint, const char *text)
{
    box_take_left(line, type_draw(&gfx->type, *line, ALIGN_LEFT, face, paint, text));
}

void widget_wrapped(struct gfx *gfx, struct box *area, enum face face, colour paint,
                    const char *text)
{
    for (size_t size; *text != '\0'; text += size) {
        size = type_fit(&gfx->type, face, text, area->width, true);
        widget_label(gfx, box_take_top(area, LINE_HEIGHT), ALIGN_LEFT, face, paint, "%.*s",
                     (int)size, text);
    }
}

float widget_wrapped_height(struct gfx *gfx, enum face face, const char *text, float width)
{
    float height = 0;
    for (; *text != '\0'; text += type_fit(&gfx->type, face, text, width, true)) {
        height += LINE_HEIGHT;
    }
    return height;
}

bool widget_hotspot(struct gfx *gfx, struct hotspot hotspot)
{
    if (gfx->hotspot_count < MAX_HOTSPOTS) {
        gfx->hotspots[gfx->hotspot_count++] = hotspot;
    }
    return !gfx->mouse_is_idle && box_contains(hotspot.box, gfx->mouse);
}

void widget_top(struct gfx *gfx, struct box *area, const char *title, const char *aside)
{
    struct box line = box_take_top(area, 64);
    display_fill(&gfx->display, line, COLOUR_PANEL);
    line = box_inset(line, 24, 0);
    widget_words(gfx, &line, FACE_HEADING, COLOUR_BRIGHT, title);
    box_take_left(&line, GAP);
    type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_TEXT, COLOUR_OWN, aside);
    *area = box_inset(*area, GAP / 2.0F, GAP / 2.0F);
}

struct box widget_panel(struct gfx *gfx, struct box box, const char *title)
{
    box = box_inset(box, GAP / 2.0F, GAP / 2.0F);
    display_round(&gfx->display, box_inset(box, -2, -2), 12, COLOUR_BUTTON);
    display_round(&gfx->display, box, 10, COLOUR_PANEL);
    box = box_inset(box, GAP, 10);
    if (title[0] != '\0') {
        type_draw(&gfx->type, box_take_top(&box, ROW_HEIGHT), ALIGN_LEFT, FACE_BOLD, COLOUR_ACCENT,
                  title);
    }
    return box;
}

struct box widget_choice(struct gfx *gfx, struct hotspot hotspot, bool chosen)
{
    if (hotspot.box.height < ROW_HEIGHT - 1) {
        return (struct box){0};
    }
    if (widget_hotspot(gfx, hotspot) || chosen) {
        display_round(&gfx->display, box_inset(hotspot.box, 0, 1), 7,
                      chosen ? COLOUR_CHOSEN : COLOUR_BUTTON);
    }
    return box_inset(hotspot.box, 12, 0);
}

struct box widget_list_row(struct gfx *gfx, struct box *area, int row, const char *key)
{
    return widget_choice(gfx,
                         (struct hotspot){box_take_top(area, ROW_HEIGHT), {key, CURSOR_ROW, row}},
                         row == gfx->app->nav.cursor);
}

int widget_first_row(int chosen, int count, struct box area)
{
    int rows = (int)(area.height / ROW_HEIGHT);
    return CLAMP(chosen - rows / 2, 0, MAX(count - rows, 0));
}

float widget_button_width(struct gfx *gfx, const char *key, const char *words)
{
    char label[KEY_NAME_SIZE];
    return type_width(&gfx->type, FACE_SMALL, key_label(label, sizeof label, key)) +
           type_width(&gfx->type, FACE_SMALL, words) + BUTTON_PADDING + BUTTON_GAP;
}

void widget_button(struct gfx *gfx, struct box *line, const char *key, const char *words)
{
    float width = widget_button_width(gfx, key, words) - BUTTON_GAP;
    if (width > line->width) {
        return;
    }

    char label[KEY_NAME_SIZE];
    key_label(label, sizeof label, key);
    struct box box = box_centre(box_take_left(line, width), width, 34);
    box_take_left(line, BUTTON_GAP);
    display_round(&gfx->display, box, 7,
                  widget_hotspot(gfx, (struct hotspot){box, {key}}) ? COLOUR_CHOSEN
                                                                    : COLOUR_BUTTON);
    box = box_inset(box, 11, 0);
    type_draw(&gfx->type, box, ALIGN_LEFT, FACE_SMALL, COLOUR_ACCENT, label);
    type_draw(&gfx->type, box, ALIGN_RIGHT, FACE_SMALL, COLOUR_TEXT, words);
}

void widget_meter(struct gfx *gfx, struct box box, double share, colour paint)
{
    box = box_centre(box, box.width, 10);
    display_round(&gfx->display, box, 5, COLOUR_BUTTON);
    box.width *= (float)CLAMP(share, 0, 1);
    display_round(&gfx->display, box, 5, paint);
}

void widget_text_field(struct gfx *gfx, struct box box, const struct text_field *field)
{
    char before[CHAT_SIZE];
    TEXT_FORMAT(before, "%.*s", (int)field->cursor, field->text);
    display_round(&gfx->display, box, 7, COLOUR_CHOSEN);
    box = box_inset(box, 12, 0);

    const char *first = before;
    while (*first != '\0' && type_width(&gfx->type, FACE_TEXT, first) > box.width - 60) {
        first += text_character_size(first);
    }
    widget_words(gfx, &box, FACE_TEXT, COLOUR_BRIGHT, first);
    widget_words(gfx, &box, FACE_TEXT, COLOUR_OWN, gfx->composition);

    struct box caret = box_centre(box_take_left(&box, 2), 2, 24);
    SDL_Rect pixels = display_pixels(&gfx->display, caret);
    SDL_SetTextInputRect(&pixels);
    display_fill(&gfx->display, caret, COLOUR_OWN);
    widget_words(gfx, &box, FACE_TEXT, COLOUR_BRIGHT, field->text + field->cursor);
}

void widget_form_row(struct gfx *gfx, struct hotspot hotspot, const struct page_row *row,
                     bool chosen)
{
    const char *value = row->value;
    struct box line = widget_choice(gfx, hotspot, chosen);
    widget_words(gfx, &line, FACE_TEXT, COLOUR_TEXT, row->label);
    if (row->field == FIELD_KEY || row->field == FIELD_AWAITED_KEY) {
        type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_BOLD,
                  row->field == FIELD_KEY ? COLOUR_ACCENT : COLOUR_OWN, value);
        return;
    }
    if (row->field == FIELD_LINK) {
        return;
    }

    bool has_arrows = hotspot.click.key != NULL && row->field == FIELD_STEPPED && line.height > 0;
    struct box more = box_take_right(&line, has_arrows ? 28 : 0);
    struct box middle =
        box_take_right(&line, MAX(type_width(&gfx->type, FACE_TEXT, value), has_arrows ? 60 : 0));
    struct box less = box_take_right(&line, has_arrows ? 28 : 0);
    type_draw(&gfx->type, middle, ALIGN_CENTRE, FACE_TEXT, COLOUR_ACCENT, value);
    if (has_arrows) {
        widget_hotspot(gfx, (struct hotspot){less,
                                             {"left", hotspot.click.cursor, hotspot.click.row,
                                              hotspot.click.prepare}});
        type_draw(&gfx->type, less, ALIGN_CENTRE, FACE_BOLD, COLOUR_DIM, "‹");
        type_draw(&gfx->type, more, ALIGN_CENTRE, FACE_BOLD, COLOUR_DIM, "›");
    }
}

/* At the bottom of `area`. It runs on from its sender's name, which suits a narrow one. */
static void draw_chat_line(struct gfx *gfx, struct box *area, const char *sender, colour paint,
                           const char *text)
{
    enum face face = area->width < NARROW_CHAT_WIDTH ? FACE_SMALL : FACE_TEXT;
    char whole[CHAT_LABEL_SIZE + CHAT_SIZE];
    TEXT_FORMAT(whole, "%s%s", sender, text);
    size_t sender_left = strlen(sender);

    /* One that is too tall loses its first rows, as if they had scrolled out. */
    float height = widget_wrapped_height(gfx, face, whole, area->width);
    struct box row = {area->x, area->y + area->height - height, area->width, LINE_HEIGHT};
    for (const char *at = whole; *at != '\0';) {
        size_t size = type_fit(&gfx->type, face, at, area->width, true);
        size_t name_size = MIN(sender_left, size);
        if (row.y >= area->y) {
            char name[CHAT_LABEL_SIZE];
            TEXT_FORMAT(name, "%.*s", (int)name_size, at);
            struct box line = row;
            widget_words(gfx, &line, face, paint, name);
            widget_label(gfx, line, ALIGN_LEFT, face, COLOUR_BRIGHT, "%.*s",
                         (int)(size - name_size), at + name_size);
        }
        sender_left -= name_size;
        at += size;
        row.y += LINE_HEIGHT;
    }
    box_take_bottom(area, height);
}

void widget_chat_lines(struct gfx *gfx, struct box area, const struct chat *chat)
{
    for (int i = chat->count - 1; i >= 0 && area.height >= LINE_HEIGHT; i--) {
        struct chat_label label =
            chat_label_of(chat->lines[i], gfx->app->client->welcome.player_id);
        colour paint =
            label.tone == TONE_PLAIN ? COLOUR_ACCENT : widget_tone_colour(gfx, label.tone);
        draw_chat_line(gfx, &area, label.text, paint, chat->lines[i]->text);
    }
}

void widget_notes(struct gfx *gfx, struct box *area, int lines)
{
    struct chat notes;
    reply_list_notes(gfx->app, &notes);
    struct box box = box_take_bottom(area, (float)lines * LINE_HEIGHT);
    widget_chat_lines(gfx, box_inset(box, 1.5F * GAP, 0), &notes);
}

void widget_link(struct gfx *gfx, struct box line)
{
    struct link_status link = link_status_of(&gfx->app->client->connection.meter);
    widget_label(gfx, line, ALIGN_RIGHT, FACE_SMALL, link.is_poor ? COLOUR_ENEMY : COLOUR_DIM,
                 "%sping %d ms   loss %d%%", link.is_poor ? "! " : "", link.ping_ms,
                 link.loss_percent);
}

void widget_chat(struct gfx *gfx, struct box box, const char *title, const char *key)
{
    struct box inside = widget_panel(gfx, box, title);
    widget_link(gfx, (struct box){inside.x, inside.y - ROW_HEIGHT, inside.width, ROW_HEIGHT});
    widget_hotspot(gfx, (struct hotspot){inside, {gfx->app->chat.is_typing ? NULL : key}});

    struct chat chat;
    reply_list_chat(gfx->app, 0, &chat);
    widget_chat_lines(gfx, inside, &chat);
}

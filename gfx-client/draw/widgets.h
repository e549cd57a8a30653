/* The pieces that screens are made of. */
#pragma once

#include "gfx-client/draw/gfx.h"

enum {
    LINE_HEIGHT = 29 /* of wrapped text */
};

colour widget_tone_colour(const struct gfx *gfx, enum tone tone);
colour widget_allegiance_colour(const struct gfx *gfx, enum allegiance allegiance);

PRINTF_LIKE(6, 7)
void widget_label(struct gfx *gfx, struct box box, enum align align, enum face face, colour paint,
                  const char *format, ...);

/* Writes at the left of `line`, and moves that past it. */
void widget_words(struct gfx *gfx, struct box *line, enum face face, colour paint,
                  const char *text);

/* Writes wrapped text at the top of `area`, and takes that from it. */
void widget_wrapped(struct gfx *gfx, struct box *area, enum face face, colour paint,
                    const char *text);
float widget_wrapped_height(struct gfx *gfx, enum face face, const char *text, float width);

/* Returns whether the mouse is in use, and over it. */
bool widget_hotspot(struct gfx *gfx, struct hotspot hotspot);

/* Takes the top of a screen, and leaves a margin around the rest. */
void widget_top(struct gfx *gfx, struct box *area, const char *title, const char *aside);

/* These return the room within. */
struct box widget_panel(struct gfx *gfx, struct box box, const char *title);
struct box widget_choice(struct gfx *gfx, struct hotspot hotspot, bool chosen);

/* The next row of the screen's own list. */
struct box widget_list_row(struct gfx *gfx, struct box *area, int row, const char *key);

/* The first of `count` rows to show, so that the chosen one is in view. */
int widget_first_row(int chosen, int count, struct box area);

/* At the left of `line`, if it fits. A click presses its key. */
void widget_button(struct gfx *gfx, struct box *line, const char *key, const char *words);
float widget_button_width(struct gfx *gfx, const char *key, const char *words); /* with its gap */

void widget_meter(struct gfx *gfx, struct box box, double share, colour paint);
void widget_text_field(struct gfx *gfx, struct box box, const struct text_field *field);

/* A row with arrows that press Left and Right. */
void widget_form_row(struct gfx *gfx, struct hotspot hotspot, const struct page_row *row,
                     bool chosen);

/* As many of the last lines as fit, with the newest at the bottom. */
void widget_chat_lines(struct gfx *gfx, struct box area, const struct chat *chat);
void widget_chat(struct gfx *gfx, struct box box, const char *title, const char *key);
void widget_link(struct gfx *gfx, struct box line);

/* What a page has in place of the chat. It takes so many lines from the bottom of `area`. */
void widget_notes(struct gfx *gfx, struct box *area, int lines);

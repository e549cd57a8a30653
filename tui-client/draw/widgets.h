/* The pieces that screens are made of. */
#pragma once

#include "client/input/text_field.h"
#include "client/model/page.h"
#include "tui-client/term/canvas.h"

/* Draws a frame with a title, clears its inside, and returns the room within. */
struct rect widget_box(struct canvas *canvas, struct rect rect, const char *title, enum ink ground);

/* The bar at the top of a screen. */
void widget_heading(struct canvas *canvas, struct rect line, const char *title, const char *aside);

/* One row of a list. Marks it if chosen, and returns the room for its text. */
struct rect widget_row(struct canvas *canvas, struct rect line, bool chosen);

/* The same, for one that can be clicked. */
struct rect widget_choice(struct canvas *canvas, struct rect line, bool chosen, struct click click);

/* The first of `count` rows to show in `height`, so that the chosen one is in view. */
int widget_scroll(int chosen, int count, int height);

/* How many bytes of the text go on a line of this width, breaking between words where it can. */
size_t widget_wrap_point(const struct canvas *canvas, const char *text, int width);
int widget_count_lines(const struct canvas *canvas, const char *text, int width);

/* Writes wrapped text at the top of `area`, and takes those rows from it. */
void widget_paragraph(struct canvas *canvas, struct rect *area, struct style style,
                      const char *text);

/* Writes as many of the text's clauses as fit whole. Only the first may be cut. */
void widget_clauses(struct canvas *canvas, struct rect *line, struct style style, const char *text);

/* A bar that is filled for a share from 0 to 1. */
void widget_bar(struct canvas *canvas, struct rect line, double share, enum ink ink);

/* Writes a key and what it does, if both fit. A click on them presses it. */
void widget_hint(struct canvas *canvas, struct rect *line, const char *key, const char *words);

/* Scrolls to keep the cursor in view. */
void widget_field(const struct text_field *field, struct canvas *canvas, struct rect line);

/* A label, and its value at the right. If the click has a key, one on the left arrow presses Left.
 */
void widget_form_row(struct canvas *canvas, struct rect line, const struct page_row *row,
                     bool chosen, struct click click);

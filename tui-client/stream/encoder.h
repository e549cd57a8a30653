/* Writes cells as a terminal's bytes. It knows where the cursor is and which pen is set, and takes
 * the shortest way to the next. */
#pragma once

#include "base/buffer.h"
#include "tui-client/stream/terminal_type.h"
#include "tui-client/term/term.h"

enum {
    CURSOR_UNKNOWN = -1
};

struct encoder {
    const struct terminal_type *type;
    const struct term *term;
    struct buffer *out;
    int x; /* or CURSOR_UNKNOWN */
    int y;
    struct pen pen;
};

void encoder_put(struct encoder *encoder, const char *text);

/* Sets the terminal's own colours and no attributes, whatever it had. */
void encoder_reset_pen(struct encoder *encoder);

/* Returns whether that has left every cell as blank paper. */
bool encoder_clear(struct encoder *encoder);
void encoder_move(struct encoder *encoder, int x, int y);

/* Whether the pen that is set would do. A blank shows only its ground. */
bool encoder_suits(const struct encoder *encoder, struct pen pen, bool is_blank);
void encoder_set_pen(struct encoder *encoder, struct pen pen, bool is_blank);

/* Writes so many of the canvas's cells from the cursor on, with the pen that is set. */
void encoder_put_cells(struct encoder *encoder, int count);

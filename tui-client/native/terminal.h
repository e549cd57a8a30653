/* The real terminal, through ncurses: its modes, its size, its colours, and showing a canvas on it.
 * It is put back as it was on closing, and on a crash. */
#pragma once

#include "base/error.h"
#include "client/options/options.h"
#include "tui-client/term/canvas.h"
#include "tui-client/term/keyboard.h"
#include "tui-client/term/pacer.h"
#include "tui-client/term/repertoire.h"

struct terminal {
    struct screen *screen; /* ncurses' */
    struct canvas canvas;  /* the next frame */
    struct canvas shown;
    struct keyboard keyboard;
    struct pacer pacer;
    bool unfinished; /* the last frame left cells for the next */
    int resume_row;
    bool frugal; /* it is far away, and bytes count: leaving bold, for one, repeats both colours */

    struct repertoire repertoire;
    enum palette palette;
    enum ink last_ink;
    short pairs[INK_COUNT][INK_COUNT]; /* 0 until first used */
};

/* Whether there is a terminal that the game can be played on. */
bool terminal_is_usable(void);

/* `ascii_only` also rules out the characters that test for Unicode. */
bool terminal_open(struct terminal *terminal, bool ascii_only, struct error *error);
void terminal_close(struct terminal *terminal);

/* Before each frame, since the link's speed has a say in it too. */
void terminal_set_look(struct terminal *terminal, enum palette palette, enum glyphs glyphs);

/* After SIGWINCH, and to repaint a screen that something else has written on. */
void terminal_resize(struct terminal *terminal);

/* Reads what is waiting. False once the terminal has gone. */
bool terminal_read(struct terminal *terminal, int64_t now_ms);

/* Takes its answer to a query of the cursor position. Returns whether that calls for a frame. */
bool terminal_take_position(struct terminal *terminal, int column, int64_t now_ms);

/* After keys, which may have opened or closed a text field. */
void terminal_follow_typing(struct terminal *terminal, bool typing);

/* Whether a frame could be shown now without waiting or queueing. */
bool terminal_is_ready(const struct terminal *terminal, int64_t now_ms);
void terminal_show(struct terminal *terminal, int64_t now_ms);

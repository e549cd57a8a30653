/* The real terminal, through ncurses: its modes, its size, its colours, and showing a canvas on it.
 * It is put back as it was on closing, and on a crash. */
#pragma once

#include "base/error.h"
#include "tui-client/term/term.h"

struct terminal {
    struct term *term;     /* the game's */
    struct screen *screen; /* ncurses' */
    enum ink last_ink;
    short pairs[INK_COUNT][INK_COUNT]; /* 0 until first used */
};

/* Whether there is a terminal that the game can be played on. */
bool terminal_is_usable(void);

/* `ascii_only` also rules out the characters that test for Unicode. */
bool terminal_open(struct terminal *terminal, struct term *term, bool ascii_only,
                   struct error *error);
void terminal_close(struct terminal *terminal);

/* After SIGWINCH, and to repaint a screen that something else has written on. */
void terminal_resize(struct terminal *terminal);

/* Reads what is waiting. False once the terminal has gone. */
bool terminal_read(struct terminal *terminal, int64_t now_ms);

/* After keys, which may have opened or closed a text field. */
void terminal_follow_modes(struct terminal *terminal, bool typing);

/* Whether a frame could be shown now without waiting or queueing. */
bool terminal_is_ready(const struct terminal *terminal, int64_t now_ms);
void terminal_show(struct terminal *terminal, int64_t now_ms);

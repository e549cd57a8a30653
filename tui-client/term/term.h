/* A player's terminal as the game knows it: the next frame, what is on the screen now, and how
 * cells look there. Its owner does the input and output. */
#pragma once

#include "tui-client/term/canvas.h"
#include "tui-client/term/keyboard.h"
#include "tui-client/term/pacer.h"
#include "tui-client/term/repertoire.h"

enum {
    NO_COLOUR = -1
};

/* What a terminal reports of its mouse. */
enum mouse_mode {
    MOUSE_OFF,
    MOUSE_CLICKS,
    MOUSE_MOTION
};

/* A zeroed one is ready, once it has a size. */
struct term {
    struct canvas canvas; /* the next frame */
    struct canvas shown;
    int resume_row;
    struct keyboard keyboard;
    struct pacer pacer;
    struct repertoire repertoire;
    int colours; /* that it has and is allowed, as its owner says */
    enum palette palette;
    enum mouse_mode mouse; /* as last asked for */
    enum mouse_mode wanted_mouse;
    bool frugal;        /* it is far away, so bytes count */
    bool never_thins;   /* it is slow to answer when it is busy, and fewer bytes wouldn't help */
    bool unfinished;    /* the last frame left cells for the next */
    bool needs_repaint; /* what is on its screen can't be relied on; its owner clears this */
};

/* How a cell is written. Colours are of the 256 on a rich canvas, and otherwise of the 8. */
struct pen {
    int16_t ink;
    int16_t ground;
    bool bold;
    bool reversed;
};

/* Is given neighbouring cells of one row of the canvas that differ from the screen. */
typedef void span_writer(void *context, int x, int y, int count);

/* A size of 0 is taken for the usual one. Nothing is known of the screen afterwards. */
void term_resize(struct term *term, int columns, int rows);
void term_destroy(struct term *term);

/* What to send first. Its answer times the link, and may tell which characters are safe. */
const char *term_first_query(struct term *term, int64_t now_ms);

/* What to send, usually nothing, so that the mouse is reported as wanted. */
const char *term_change_mouse(struct term *term);

/* Before each frame, since the link's speed has a say too. It may call for a repaint. */
void term_set_look(struct term *term, enum palette palette, enum glyphs glyphs);
struct pen term_pen(const struct term *term, struct cell cell);

/* Passes on as much of the frame's changes as the link can take, and notes them as shown. Returns
 * their weight for the pacer, in which a run of equal cells counts as one. */
int term_show_cells(struct term *term, int64_t now_ms, span_writer *write, void *context);

/* Notes the canvas's cursor as shown, and returns whether it had changed. */
bool term_show_cursor(struct term *term);

/* When to stop waiting for answers on leaving. One that came later would be typed into a shell. */
int64_t term_parting_deadline_ms(const struct term *term, int64_t now_ms);

/* Drops keys, and returns whether an answer is still owed. */
bool term_collect_answers(struct term *term, int64_t now_ms);

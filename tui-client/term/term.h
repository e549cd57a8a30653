/* A player's terminal as the game knows it. Whoever owns the real one shows the canvas on it, and
 * tells the pacer of each frame. */
#pragma once

#include "tui-client/term/canvas.h"
#include "tui-client/term/keyboard.h"
#include "tui-client/term/pacer.h"
#include "tui-client/term/repertoire.h"

/* A zeroed one is ready, once its canvas has a size. */
struct term {
    struct canvas canvas; /* the next frame */
    struct keyboard keyboard;
    struct pacer pacer;
    struct repertoire repertoire;
    bool frugal;        /* it is far away, so bytes count */
    bool unfinished;    /* the last frame left cells for the next */
    bool needs_repaint; /* what is on its screen can't be relied on; its owner clears this */
};

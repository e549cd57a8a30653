/* The window, and what is kept between its frames. Drawing reads the app and never changes it. */
#pragma once

#include "client/model/banner.h"
#include "client/ui/app.h"
#include "gfx-client/draw/ground.h"
#include "gfx-client/draw/type.h"

enum {
    MAX_HOTSPOTS = 256,
    ROW_HEIGHT = 38,
    GAP = 16
};

enum cursor {
    CURSOR_NONE,
    CURSOR_ROW,
    CURSOR_POINT,
    CURSOR_CHOICE
};

/* A click moves a cursor, and then presses a key, so the screens' logic knows nothing of mice. */
struct hotspot {
    struct box box;
    const char *key; /* or NULL */
    enum cursor cursor;
    int row;
    void (*prepare)(struct app *app,
                    float across); /* or NULL; gets how far across the click was, from 0 to 1 */
};

struct gfx {
    const struct app *app;
    struct display display;
    struct type type;

    struct ground ground;
    struct ground small_ground;
    struct camera camera; /* of the match */
    SDL_Texture *hulls[MAX_PRESETS];
    int rules_seen;

    struct hotspot hotspots[MAX_HOTSPOTS]; /* of the last frame, topmost last */
    int hotspot_count;
    struct spot mouse;
    bool mouse_aims;
    bool key_was_a_command; /* so the text that it brings is not typing */
    char composition[64];   /* what an input method has yet to settle */
};

/* The window, and what is kept between its frames. Drawing reads the app and never changes it. */
#pragma once

#include "client/input/click.h"
#include "client/model/banner.h"
#include "client/ui/app.h"
#include "gfx-client/draw/ground.h"
#include "gfx-client/draw/haze.h"
#include "gfx-client/draw/sprite.h"
#include "gfx-client/draw/type.h"

enum {
    MAX_HOTSPOTS = 256,
    ROW_HEIGHT = 38,
    GAP = 16
};

struct gfx;

struct hotspot {
    struct box box;
    struct click click;

    /* If set, it says what a click means where the mouse is, or returns false for nothing. */
    bool (*aim)(const struct gfx *gfx, struct click *click);
};

struct gfx {
    const struct app *app;
    struct display display;
    struct type type;

    struct ground ground;
    struct ground small_ground;
    struct camera camera; /* of the match */
    struct haze haze;
    struct sprite sprites[MAX_PRESETS];
    SDL_Texture *cloud; /* of smoke */
    int rules_seen;

    struct ground poster_grounds[PLAYLIST_COUNT];
    struct sprite poster_sprites[PLAYLIST_COUNT];
    struct war_maps *war_maps;

    struct hotspot hotspots[MAX_HOTSPOTS]; /* of the last frame, topmost last */
    int hotspot_count;
    struct spot mouse;
    bool mouse_is_idle; /* a key has been pressed since it moved, so nothing lights up under it */
    bool key_was_a_command; /* so the text that it brings is not typing */
    char composition[64];   /* what an input method has yet to settle */
};

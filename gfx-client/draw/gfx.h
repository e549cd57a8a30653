/* The app, with the window that it is drawn in. */
#pragma once

#include "client/screens/screens.h"
#include "gfx-client/draw/ground.h"
#include "gfx-client/draw/type.h"
#include "gfx-client/sound/sound.h"

enum {
    MAX_HOTSPOTS = 256,
    ROW_HEIGHT = 38,
    GAP = 16
};

/* A click moves a cursor, and then presses a key, so the screens' logic knows nothing of mice. */
struct hotspot {
    struct box box;
    const char *key; /* or NULL */
    int *cursor;     /* or NULL */
    int row;
    void (*prepare)(struct app *app,
                    float across); /* or NULL; gets how far across the click was, from 0 to 1 */
};

struct gfx {
    struct app app;
    struct display display;
    struct type type;
    struct sound sound;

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

/* loop.c: runs until the player quits. */
bool loop_run_window(const struct launch *launch, struct error *error);

/* events.c */
void events_take(struct gfx *gfx, const SDL_Event *event);

/* After the waiting events. Text input is on only for a text field, or an input method would take
 * the game's keys. */
void events_follow_typing(struct gfx *gfx);

/* Once a frame. */
void events_follow_mouse(struct gfx *gfx);

/* frame.c */
void frame_paint(struct gfx *gfx);

/* screens/: each draws all but the bottom bar. */
typedef void window_painter(struct gfx *gfx, struct box area);
window_painter paint_menu, paint_connect, paint_shard, paint_leaderboard, paint_lobby, paint_match,
    paint_results, paint_options, paint_keys, paint_privacy, paint_watch, paint_replays;

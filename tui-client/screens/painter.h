/* The app, with the terminal that it is drawn on. */
#pragma once

#include "client/screens/screens.h"
#include "tui-client/draw/map.h"
#include "tui-client/native/terminal.h"

enum {
    MIN_COLUMNS = 60,
    MIN_ROWS = 20
};

struct tui {
    struct app app;
    struct terminal terminal;
    struct map map;
    struct map minimap;
    int rules_seen;
};

static inline struct tui *tui_of(const struct app *app)
{
    return CONTAINER_OF(app, struct tui, app);
}

static inline struct canvas *canvas_of(const struct app *app)
{
    return &tui_of(app)->terminal.canvas;
}

/* loop.c: runs until the player quits. */
bool loop_run(const struct launch *launch, struct error *error);

/* frame.c */
extern const enum ink tone_inks[TONE_COUNT];
void frame_draw(struct app *app);
void frame_draw_chat(struct app *app, struct rect box, const char *title);
void frame_draw_setting(struct app *app, struct rect line, const struct setting *setting,
                        const void *values, bool chosen);

/* screens/: each draws all but the bottom line. */
typedef void painter(struct app *app, struct rect area);
painter connect_draw, shard_draw, keys_draw, leaderboard_draw, lobby_draw, match_draw, menu_draw,
    options_draw, privacy_draw, replays_draw, results_draw, watch_draw;

/* What watching shares with playing. False until there is a picture. */
bool match_draw_picture(struct app *app, struct rect area);
void crews_draw_list(struct app *app, struct rect area);
void crews_draw_points(struct app *app, const struct terrain *terrain);
void help_draw(struct app *app);

/* What a screen is: its keys, and what it does before a frame. app/router.c has the table of them.
 */
#pragma once

#include "client/input/key.h"
#include "client/model/page.h"

struct app;

struct shortcut {
    const char *key;  /* NULL ends a table */
    const char *hint; /* for the bottom line, or NULL to leave it to the help */
    const char *help;
    void (*run)(struct app *app);
    bool (*applies)(const struct app *app); /* NULL for always */
};

enum screen_id {
    SCREEN_NONE,
    SCREEN_MENU,
    SCREEN_CONNECT,
    SCREEN_SHARD,
    SCREEN_LEADERBOARD,
    SCREEN_LOBBY,
    SCREEN_MATCH,
    SCREEN_RESULTS,
    SCREEN_OPTIONS,
    SCREEN_KEYS,
    SCREEN_PRIVACY,
    SCREEN_WATCH,
    SCREEN_REPLAYS,
    SCREEN_COUNT
};

/* Any of its functions may be NULL. */
struct screen_type {
    enum screen_id id;
    const struct shortcut *shortcuts;

    /* It sees keys, releases too, and returns whether it used one. */
    bool (*take_key)(struct app *app, const struct key *key);

    /* Brings the screen's state up to date before a frame, since drawing changes nothing. */
    void (*prepare_frame)(struct app *app);

    /* For a screen that is a page, and so has no painter of its own. */
    void (*describe_page)(const struct app *app, struct page *page);

    int frame_ms; /* how often it changes by itself, or 0 for never */
    bool has_chat;
    bool (*is_still)(const struct app *app);   /* for now, whatever `frame_ms` says */
    bool (*lacks_chat)(const struct app *app); /* for now, whatever `has_chat` says */
};

static inline bool screen_has_chat(const struct screen_type *screen, const struct app *app)
{
    return screen->has_chat && (screen->lacks_chat == NULL || !screen->lacks_chat(app));
}

static inline bool shortcut_applies(const struct shortcut *shortcut, const struct app *app)
{
    return shortcut->applies == NULL || shortcut->applies(app);
}

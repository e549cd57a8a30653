/* What a screen is: its keys, and what it does before a frame. app/router.c has the table of them.
 */
#pragma once

#include "client/input/key.h"
#include "client/model/page.h"

struct app;

struct shortcut {
    const char *key;  /* NULL ends a table, and "" is for what only a menu offers */
    const char *hint; /* for the bottom line, or NULL to leave it to the help */
    const char *help; /* NULL for a key that is kept only for those who are used to it */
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
    SCREEN_PEOPLE,
    SCREEN_PROFILE,
    SCREEN_WAR,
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
    bool (*is_still)(const struct app *app); /* for now, whatever `frame_ms` says */

    /* A table that it shares with another screen, and that follows its own. It may be NULL. */
    const struct shortcut *shared_shortcuts;
};

/* The first of a screen's shortcuts after NULL, and NULL after the last. */
static inline const struct shortcut *screen_next_shortcut(const struct screen_type *screen,
                                                          const struct shortcut *last)
{
    const struct shortcut *next = last != NULL ? last + 1 : screen->shortcuts;
    if (next->key != NULL) {
        return next;
    }

    const struct shortcut *own_end = screen->shortcuts;
    while (own_end->key != NULL) {
        own_end++;
    }
    return next == own_end ? screen->shared_shortcuts : NULL;
}

static inline bool shortcut_applies(const struct shortcut *shortcut, const struct app *app)
{
    return shortcut->applies == NULL || shortcut->applies(app);
}

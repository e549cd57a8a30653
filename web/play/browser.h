/* One browser's connection, from its hello to its goodbye, and the game whose outlet it is. On the
 * games' thread. */
#pragma once

#include "gateway/hosting/hosted_game.h"
#include "web/play/destination.h"
#include "web/play/websocket.h"

enum browser_stage {
    BROWSER_AWAITING_HELLO,
    BROWSER_PLAYING,
    BROWSER_PARTING,
};

/* Its owner zeroes it, and fills in the first few members. */
struct browser {
    struct hosting *hosting;
    struct address visitor;
    struct destination destination;
    void (*take_leave)(struct browser *browser); /* it is over, and may be freed */

    enum browser_stage stage;
    int64_t deadline_ms; /* of the stage; while playing, of the next ping */
    struct task task;
    struct websocket socket;
    struct outlet outlet;
    struct hosted_game *game;
    bool has_told_name;
};

/* The descriptor stays the caller's. */
void browser_open(struct browser *browser, int fd);

/* Tells the visitor why they can't play, and says goodbye. */
void browser_refuse(struct browser *browser, const char *words);

/* Has it leave within a second, with its seat held. The page will then try to return. */
void browser_interrupt(struct browser *browser);

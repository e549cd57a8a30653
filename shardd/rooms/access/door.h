/* Whom a room keeps out for a while, and whom it lets in without its password. */
#pragma once

#include "shardd/players/passes.h"
#include "shardd/players/player.h"

enum {
    BAR_LASTS_MS = 5 * 60 * 1000,
    MAX_BARS = 64, /* a further one replaces the oldest */
};

/* It covers the name and the key or, for a guest, all guests at their address. */
struct bar {
    int64_t account;
    uint8_t key[KEY_SIZE]; /* zeros for a guest */
    struct address address;
    int64_t until_ms;
};

/* A zeroed one is open. */
struct door {
    struct {
        struct bar *all;
        int32_t count;
    } bars;
    struct passes passes;
};

void door_destroy(struct door *door);

/* A bar on this player, which starts when it is added. */
struct bar door_bar_for(const struct player *player);
bool door_bar_covers(const struct bar *bar, const struct player *player);

void door_add_bar(struct door *door, struct bar bar, int64_t now_ms);
void door_lift_bar(struct door *door, int64_t account);
bool door_bars(const struct door *door, const struct player *player, int64_t now_ms);

codec_visitor door_visit, door_visit_bar;

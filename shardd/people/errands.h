/* What players who are on their way here mean to do. A zeroed list is empty. */
#pragma once

#include "base/name.h"

#include <stdint.h>

enum {
    MAX_ERRANDS = 1000, /* a further one replaces the oldest */
    ERRAND_WAITS_MS = 20000,
};

enum errand_kind {
    ERRAND_JOIN,  /* a room */
    ERRAND_WATCH, /* a room */
    ERRAND_PARTY, /* that a player has invited them to */
    ERRAND_KINDS
};

struct errand {
    char folded[NAME_KEY_SIZE]; /* whose it is */
    enum errand_kind kind;
    char goal[NAME_SIZE];
    int64_t until_ms;
};

struct errands {
    struct errand *all;
    int count;
};

void errands_add(struct errands *errands, const struct errand *errand, int64_t now_ms);

/* Removes a player's errand, and returns whether it is still to be run. */
bool errands_take(struct errands *errands, const char *folded, int64_t now_ms,
                  struct errand *errand);

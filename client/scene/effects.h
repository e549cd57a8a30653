/* Wakes, trails and explosions: marks that fade, and that change nothing in the game. */
#pragma once

#include "client/scene/scene.h"

enum mark_kind {
    MARK_WAKE,
    MARK_TRAIL,
    MARK_SPLASH,
    MARK_BLAST
};

struct mark {
    enum mark_kind kind;
    struct spot at;
    union {
        float heading;
        float radius; /* of a blast */
    };
    int64_t born_ms;
};

enum {
    MAX_MARKS = 1024
};

/* A zeroed one is ready. */
struct effects {
    struct mark marks[MAX_MARKS]; /* oldest first */
    int count;
    int64_t laid_ms;
    int losses_shown;
    int32_t round;
    int32_t erupted_tick;
};

/* Once a frame, after the scene. */
void effects_update(struct effects *effects, const struct scene *scene, struct play *play);

/* From 0 when it is new to 1 when it goes. */
float mark_age(const struct mark *mark, int64_t now_ms);

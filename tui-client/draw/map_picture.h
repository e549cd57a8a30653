/* The terrain's picture, painted once for each map, size and look, and shared by all who see it. */
#pragma once

#include <sys/queue.h>

#include "room/sim/arena/terrain.h"
#include "tui-client/term/canvas.h"

/* All that a picture depends on. Its members are of one size, so it has no padding. */
struct map_view {
    uint32_t seed;
    uint32_t digest; /* of the rest of the terrain */
    struct point origin;
    struct point span;
    int32_t columns;
    int32_t rows;
    uint32_t look;
};

struct map_picture {
    LIST_ENTRY(map_picture) link;
    bool is_shared;
    int users;
    struct map_view view;
    struct canvas canvas;
};

/* The pictures that are in use. A zeroed one is empty. */
LIST_HEAD(map_pictures, map_picture);

/* For showing `span` of the terrain, from `origin`, in part of a canvas. */
struct map_view map_view_of(const struct terrain *terrain, struct point origin, struct point span,
                            const struct canvas *canvas, struct rect rect);
bool map_view_equals(const struct map_view *a, const struct map_view *b);

/* Finds or paints one. With NULL for `shared` it always paints. */
struct map_picture *map_picture_get(struct map_pictures *shared, const struct map_view *view,
                                    const struct terrain *terrain);

/* Takes NULL too. */
void map_picture_release(struct map_picture *picture);

/* A number that looks random, and is the same whenever these are. */
uint32_t map_picture_noise(int x, int y, uint32_t seed);

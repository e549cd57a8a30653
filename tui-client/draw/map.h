/* A map on the screen, and where each point falls on it. A cell is taken to be twice as tall as it
 * is wide. */
#pragma once

#include "client/scene/scene.h"
#include "tui-client/draw/map_picture.h"

/* A zeroed one is ready. */
struct map {
    struct rect rect;
    float units_per_column;
    float units_per_row;

    struct point origin; /* of the part of the terrain that it shows */
    struct spot corner;  /* the same, in units */
    struct map_picture *picture;
    struct map_pictures *shared; /* with other players in this process, or NULL */
};

/* A cell on the canvas, with the position within it as fractions. */
struct screen_spot {
    int x;
    int y;
    float within_x;
    float within_y;
};

/* The largest size with the terrain's proportions that fits. */
struct rect map_fit(struct rect area, struct point terrain_size);

/* Shows `span` of the terrain from the map's origin. */
void map_draw(struct map *map, struct canvas *canvas, struct rect rect,
              const struct terrain *terrain, struct point span);

/* Keeps a point in view by jumping a page when it nears the edge. Scrolling would change every cell
 * of every frame, which is thirty times the bytes. */
void map_follow(struct map *map, struct spot focus, struct point terrain_size, struct point span);
void map_draw_waves(const struct map *map, struct canvas *canvas, int64_t now_ms);

/* Shows a cell of the canvas as out of sight. Only open water and ground change. */
void map_shade(const struct map *map, struct canvas *canvas, int x, int y);
void map_free(struct map *map);

struct screen_spot map_project(const struct map *map, struct spot spot);
struct point map_point_of_cell(const struct map *map, int x, int y);
struct spot map_middle_of_cell(const struct map *map, struct spot spot);

/* Whether a cell of the canvas shows only open water or ground, which foam and the like may be
 * drawn on. */
bool map_is_open(const struct map *map, int x, int y);

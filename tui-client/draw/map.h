/* A map on the screen, and where each point falls on it. A cell is taken to be twice as tall as it
 * is wide. */
#pragma once

#include "client/scene/fog.h"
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

/* Keeps a vehicle near the middle, by whole cells of `step`. Scrolling changes much of every frame,
 * so unless it `glides` it jumps now and then, to show more of what is ahead. */
void map_follow(struct map *map, const struct scene_vehicle *focus, struct point terrain_size,
                struct point span, struct point step, bool glides);
void map_draw_waves(const struct map *map, struct canvas *canvas, int64_t now_ms);

/* Shows the ground and the water that is out of sight as such. */
void map_draw_fog(const struct map *map, struct canvas *canvas, const struct fog *fog);
void map_free(struct map *map);

/* floorf() is a call on most builds, and this runs for every mark of every frame. */
static inline int map_round_down(float value)
{
    int whole = (int)value;
    return (float)whole > value ? whole - 1 : whole;
}

static inline struct screen_spot map_project(const struct map *map, struct spot spot)
{
    float column = (spot.x - map->corner.x) / map->units_per_column;
    float row = (spot.y - map->corner.y) / map->units_per_row;
    int x = map_round_down(column);
    int y = map_round_down(row);
    return (struct screen_spot){map->rect.x + x, map->rect.y + y, column - (float)x,
                                row - (float)y};
}

struct point map_point_of_cell(const struct map *map, int x, int y);
struct spot map_middle_of_cell(const struct map *map, struct spot spot);

/* Whether a cell of the canvas shows only open water or ground, which foam and the like may be
 * drawn on. */
static inline bool map_is_open(const struct map *map, int x, int y)
{
    const struct cell *cell = canvas_cell(&map->picture->canvas, x - map->rect.x, y - map->rect.y);
    return cell != NULL && cell->glyph == ' ' &&
           (cell->ground == INK_DEEP || cell->ground == INK_SHALLOW || cell->ground == INK_FIELD);
}

#include "client/scene/fog.h"

#include "base/macros.h"
#include "room/sim/sight.h"

enum {
    SURVEY_EVERY_MS = 400
};

/* As on the shard, a wreck's crew still looks out of it. */
static bool is_eye(const struct scene_vehicle *seen)
{
    return seen->allegiance != ALLEGIANCE_ENEMY && seen->vehicle->state != VEHICLE_ABSENT;
}

static void look_from(struct fog *fog, const struct arena *arena, const struct scene_vehicle *seen)
{
    struct point eye = seen->vehicle->motion.at;
    int32_t range = sight_range(seen->preset, seen->vehicle);
    int32_t size = fog->square_size;
    int last_row = MIN(MIN(eye.y + range, arena->terrain.size.y - 1) / size, FOG_SQUARES - 1);
    int last_column = MIN(MIN(eye.x + range, arena->terrain.size.x - 1) / size, FOG_SQUARES - 1);

    for (int row = MAX(eye.y - range, 0) / size; row <= last_row; row++) {
        for (int column = MAX(eye.x - range, 0) / size; column <= last_column; column++) {
            struct point middle = {column * size + size / 2, row * size + size / 2};
            if (point_within(eye, middle, range) && !fog_shows_square(fog, column, row) &&
                sight_reaches(arena, seen->vehicle, middle)) {
                fog->seen[row][column / 8] |= (uint8_t)(1 << column % 8);
            }
        }
    }
}

void fog_update(struct fog *fog, const struct scene *scene, const struct arena *arena)
{
    const struct scene_vehicle *end = scene->vehicles + scene->world->vehicle_count;
    int32_t size =
        MAX(MAX(scene->terrain->size.x, scene->terrain->size.y) / FOG_SQUARES, TILE_SIZE);
    if (fog->square_size != 0 && scene->at_ms - fog->surveyed_ms < SURVEY_EVERY_MS) {
        return;
    }

    uint64_t eyes = 1;
    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        struct point at = seen->vehicle->motion.at;
        if (is_eye(seen)) {
            eyes = eyes * 1000003 + (uint64_t)(at.x / size * FOG_SQUARES + at.y / size) +
                   (uint64_t)sight_range(seen->preset, seen->vehicle);
        }
    }
    if (eyes == fog->eyes) {
        return;
    }

    *fog = (struct fog){size, eyes, scene->at_ms};
    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        if (is_eye(seen)) {
            look_from(fog, arena, seen);
        }
    }
}

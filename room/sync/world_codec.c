#include "room/sync/world_codec.h"

#include "room/sim/field.h"

enum {
    MAX_EXTENT = 20000 * UNIT,
    LAST_TICK = INT32_MAX - 100000000
};

static void visit_fields(struct codec *codec, const struct field_table *table, void *record)
{
    for (const struct field *field = table->fields; field < table->fields + table->count; field++) {
        field_set(field, record,
                  (int32_t)codec_between(codec, field_get(field, record), INT32_MIN, INT32_MAX));
    }
}

static void visit_world_fields(struct codec *codec, void *record)
{
    visit_fields(codec, &world_fields, record);
}

static void visit_vehicle(struct codec *codec, void *record)
{
    visit_fields(codec, &vehicle_fields, record);
}

static void visit_shot(struct codec *codec, void *record)
{
    struct shot *shot = record;
    if (codec_is_reading(codec)) {
        *shot = (struct shot){0};
    }
    CODEC_ANY(codec, shot->serial);
    visit_fields(codec, &shot_fields, shot);
}

static void visit_expanded_vehicle(struct codec *codec, void *record)
{
    visit_fields(codec, &expanded_vehicle_fields, record);
}

static void visit_expansion(struct codec *codec, void *record)
{
    struct world *world = record;
    for (int i = 0; i < world->vehicle_count; i++) {
        codec_record(codec, &world->vehicles[i], visit_expanded_vehicle);
    }
    visit_fields(codec, &expanded_world_fields, world);
}

void world_codec_visit(struct codec *codec, void *record)
{
    struct world *world = record;
    CODEC_RANGE(codec, world->tick, 0, LAST_TICK);
    CODEC_ANY(codec, world->secret_random);
    CODEC_ANY(codec, world->next_serial);
    codec_record(codec, world, visit_world_fields);

    for (int i = 0; i < world->vehicle_count; i++) {
        codec_record(codec, &world->vehicles[i], visit_vehicle);
    }
    CODEC_RANGE(codec, world->shot_count, 0, world_shot_capacity(world));
    for (int i = 0; i < world->shot_count; i++) {
        codec_record(codec, &world_shots(world)[i], visit_shot);
    }
    if (world->is_expanded) {
        codec_record(codec, world, visit_expansion);
    }
}

static void visit_point(struct codec *codec, struct point *point)
{
    CODEC_RANGE(codec, point->x, -MAX_EXTENT, MAX_EXTENT);
    CODEC_RANGE(codec, point->y, -MAX_EXTENT, MAX_EXTENT);
}

void world_codec_visit_terrain(struct codec *codec, void *record)
{
    struct terrain *terrain = record;
    CODEC_ANY(codec, terrain->seed);
    CODEC_RANGE(codec, terrain->size.x, 100 * UNIT, MAX_EXTENT);
    CODEC_RANGE(codec, terrain->size.y, 100 * UNIT, MAX_EXTENT);

    CODEC_RANGE(codec, terrain->spawn_count, 1, MAX_VEHICLES);
    for (int i = 0; i < terrain->spawn_count; i++) {
        visit_point(codec, &terrain->spawns[i].at);
        CODEC_RANGE(codec, terrain->spawns[i].heading, -FULL_TURN, FULL_TURN);
    }

    CODEC_RANGE(codec, terrain->island_count, 0, MAX_ISLANDS);
    for (int i = 0; i < terrain->island_count; i++) {
        visit_point(codec, &terrain->islands[i].centre);
        CODEC_RANGE(codec, terrain->islands[i].radius, 1, MAX_EXTENT);
    }
    if (codec_is_reading(codec)) {
        terrain_index_islands(terrain);
    }
}

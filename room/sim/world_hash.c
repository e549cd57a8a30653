#include "room/sim/world_hash.h"

#include "room/sim/field.h"

/* FNV-1a over values rather than bytes, so that neither padding nor byte order counts. */
static uint64_t hash_value(uint64_t hash, uint64_t value)
{
    return (hash ^ value) * UINT64_C(0x100000001B3);
}

static uint64_t hash_record(uint64_t hash, const struct field_table *table, const void *record)
{
    for (int i = 0; i < table->count; i++) {
        hash = hash_value(hash, (uint32_t)field_get(&table->fields[i], record));
    }
    return hash;
}

uint64_t world_hash(const struct world *world)
{
    uint64_t hash = hash_value(UINT64_C(0xCBF29CE484222325), (uint32_t)world->tick);
    hash = hash_record(hash, &world_fields, world);
    for (int i = 0; i < world->vehicle_count; i++) {
        hash = hash_record(hash, &vehicle_fields, &world->vehicles[i]);
    }
    for (int i = 0; i < world->shot_count; i++) {
        hash = hash_record(hash, &shot_fields, &world_shots(world)[i]);
    }
    if (world->is_expanded) {
        hash = hash_record(hash, &expanded_world_fields, world);
        for (int i = 0; i < world->vehicle_count; i++) {
            hash = hash_record(hash, &expanded_vehicle_fields, &world->vehicles[i]);
        }
    }
    return hash_value(hash, world->secret_random);
}

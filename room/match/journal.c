#include "room/match/journal.h"

#include "base/memory.h"
#include "room/sim/world_hash.h"
#include "room/sync/delta.h"
#include "room/sync/replay_format.h"
#include "room/sync/world_codec.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEYFRAME_TICKS = 10 * TICKS_PER_S,
    /* The largest room, with all its shots in the air, takes about half of this. */
    MAX_FRAME_SIZE = 16 * 1024,
};

static bool is_open(const struct journal *journal)
{
    return journal != NULL && !journal->has_ended;
}

struct journal *journal_new(const struct game_options *options)
{
    struct journal *journal = memory_new(1, sizeof *journal);
    journal->frame = memory_new(1, world_size(options->vehicle_count));
    world_init(journal->frame, options);
    return journal;
}

void journal_free(struct journal *journal)
{
    if (journal != NULL) {
        buffer_release(&journal->pending);
        free(journal->frame);
        free(journal);
    }
}

static void add_frame(struct journal *journal, const struct world *world, bool is_key)
{
    uint8_t bytes[MAX_FRAME_SIZE];
    struct bit_writer writer = {.bytes = bytes, .capacity = sizeof bytes};
    bits_write(&writer, (uint64_t)(world->tick - journal->frame->tick), 8);

    if (is_key) {
        world_clear(journal->frame, world, world->tick);
        journal->keyframe_tick = world->tick;
    }
    delta_carry(journal->frame, world->tick);
    delta_write(&writer, journal->frame, world);
    record_append(&journal->pending, is_key ? REPLAY_KEYFRAME : REPLAY_FRAME, bytes,
                  bits_finish(&writer));
    journal->has_ended = writer.failed;
}

static void catch_up(struct journal *journal, const struct world *world)
{
    if (journal->frame->tick != world->tick) {
        add_frame(journal, world, world->tick - journal->keyframe_tick >= KEYFRAME_TICKS);
    }
}

/* A later version may make another sea from the same seed. */
static void add_terrain(struct journal *journal, struct arena *arena, const struct world *world)
{
    arena_follow(arena, world);
    if (arena->terrain.land == NULL) {
        record_append_fields(&journal->pending, REPLAY_TERRAIN, &arena->terrain,
                             world_codec_visit_terrain);
    }
}

void journal_begin(struct journal *journal, int64_t started_s, const struct match_begin *begin,
                   struct arena *arena, struct world *world)
{
    if (!is_open(journal)) {
        return;
    }

    buffer_append(&journal->pending, REPLAY_MAGIC, REPLAY_MAGIC_SIZE);
    record_append_fields(&journal->pending, REPLAY_HEADER,
                         &(struct replay_header){replay_version_for(&arena->options), started_s},
                         replay_visit_header);

    journal_add_message(journal, world, MESSAGE_MATCH_BEGIN, begin);
    record_append_fields(&journal->pending, REPLAY_START, world, world_codec_visit);
    add_terrain(journal, arena, world);
    add_frame(journal, world, true);
}

void journal_restart(struct journal *journal, struct arena *arena, struct world *world)
{
    if (is_open(journal)) {
        record_append_fields(&journal->pending, REPLAY_RESTART, world, world_codec_visit);
        add_terrain(journal, arena, world);
        journal->frame->tick = world->tick;
        add_frame(journal, world, true);
    }
}

void journal_resume(struct journal *journal, const struct world *world, bool has_new_simulation)
{
    if (!is_open(journal)) {
        return;
    }

    if (has_new_simulation) {
        record_append(&journal->pending, REPLAY_NEW_SIMULATION, NULL, 0);
    }
    journal->frame->tick = world->tick;
    journal->flushed_tick = world->tick;
    add_frame(journal, world, true);
}

static void add_orders(struct journal *journal, int32_t tick, const struct order *orders, int count)
{
    record_begin(&journal->pending, REPLAY_ORDERS, 1 + (size_t)count * REPLAY_ORDER_SIZE);
    buffer_append(&journal->pending, &(uint8_t){(uint8_t)(tick - journal->frame->tick)}, 1);
    for (int i = 0; i < count; i++) {
        uint8_t bytes[REPLAY_ORDER_SIZE];
        replay_pack_order(&orders[i], bytes);
        buffer_append(&journal->pending, bytes, sizeof bytes);
        journal->order_digest = replay_digest_order(journal->order_digest, &orders[i]);
    }
}

void journal_add_tick(struct journal *journal, struct arena *arena, const struct world *world,
                      const struct order *orders, int order_count)
{
    if (!is_open(journal)) {
        return;
    }

    if (order_count > 0) {
        add_orders(journal, world->tick, orders, order_count);
    }
    bool has_new_map = world->map_seed != journal->frame->map_seed;
    if (has_new_map || world->tick % REPLAY_FRAME_TICKS == 0) {
        catch_up(journal, world);
    }
    if (has_new_map) {
        add_terrain(journal, arena, world);
    }
    if (world->tick % TICKS_PER_S == 0) {
        journal_check(journal, world);
    }
}

/* Apart from its caller, so that its buffer and add_frame()'s share the same pages of stack. */
__attribute__((noinline)) static void add_message(struct journal *journal, enum message_type type,
                                                  const void *body)
{
    struct encoded_message encoded;
    if (message_encode(&encoded, type, body)) {
        record_append(&journal->pending, REPLAY_MESSAGE, encoded.bytes, encoded.size);
    }
}

void journal_add_message(struct journal *journal, const struct world *world, enum message_type type,
                         const void *body)
{
    if (is_open(journal)) {
        catch_up(journal, world);
        add_message(journal, type, body);
    }
}

void journal_add_roster(struct journal *journal, const struct world *world,
                        struct roster_entry entry, int64_t account)
{
    if (is_open(journal) && !entry.bot) {
        uint8_t slot[1 + NAME_SIZE] = {(uint8_t)entry.score.player};
        memcpy(slot + 1, &account, sizeof account);
        catch_up(journal, world);
        record_append(&journal->pending, REPLAY_NAME, slot, sizeof slot);
        entry.name[0] = '\0';
    }
    entry.member = 0;
    journal_add_message(journal, world, MESSAGE_ROSTER, &entry);
}

void journal_check(struct journal *journal, const struct world *world)
{
    if (!is_open(journal)) {
        return;
    }

    uint8_t bytes[2 * sizeof(struct replay_check)];
    struct codec codec = {.out = bytes, .end = sizeof bytes};
    replay_visit_check(&codec, &(struct replay_check){world_hash(world), journal->order_digest});
    catch_up(journal, world);
    record_append(&journal->pending, REPLAY_CHECK, bytes, codec.at);
}

void journal_end(struct journal *journal, const struct world *world)
{
    if (is_open(journal)) {
        journal_check(journal, world);
        record_append(&journal->pending, REPLAY_END, NULL, 0);
        journal->has_ended = true;
    }
}

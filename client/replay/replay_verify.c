#include "client/replay/replay_verify.h"

#include <stdlib.h>

#include "base/memory.h"
#include "client/replay/replay.h"
#include "room/settings/game_options.h"
#include "room/sim/step.h"
#include "room/sync/view.h"
#include "room/sync/world_codec.h"

struct rerun {
    const struct replay *replay;
    struct arena arena;
    struct world *world;
    struct world *frame;
    uint64_t order_digest;
    int hashes;
};

static void run_through(struct rerun *rerun, int32_t tick)
{
    while (rerun->world->tick < tick) {
        step_run(&(struct step){.world = rerun->world, .arena = &rerun->arena}, NULL, 0);
    }
}

/* Those that only a match gives are not checked by the simulation. */
static bool is_possible(const struct rerun *rerun, const struct order *order)
{
    if (order->kind == ORDER_BOARD) {
        int vehicle = order->value / MAX_SEATS;
        return order->player < MAX_PLAYERS && order->value >= 0 &&
               vehicle < rerun->world->vehicle_count &&
               order->value % MAX_SEATS <
                   arena_preset(&rerun->arena, &rerun->world->vehicles[vehicle])->seat_count;
    }
    return order->player < MAX_PLAYERS && order->kind <= ORDER_LAST_KIND;
}

static bool run_orders(struct rerun *rerun, const struct record *record, int32_t tick)
{
    int count = (int)(record->size / REPLAY_ORDER_SIZE);
    struct order *orders = memory_new((size_t)count + 1, sizeof *orders);
    bool possible = tick > rerun->world->tick;
    for (int i = 0; i < count; i++) {
        orders[i] = replay_unpack_order(record->bytes + 1 + (size_t)i * REPLAY_ORDER_SIZE, tick);
        rerun->order_digest = replay_digest_order(rerun->order_digest, &orders[i]);
        possible = possible && is_possible(rerun, &orders[i]);
    }

    if (possible) {
        run_through(rerun, tick - 1);
        step_run(&(struct step){.world = rerun->world, .arena = &rerun->arena}, orders, count);
    }
    free(orders);
    return possible;
}

static bool frame_matches(struct rerun *rerun, const struct record *record, int32_t tick)
{
    run_through(rerun, tick);
    if (!replay_read_frame(rerun->replay, record, tick, rerun->frame)) {
        return false;
    }
    rerun->frame->secret_random = rerun->world->secret_random;
    return world_hash(rerun->frame) == world_hash(rerun->world);
}

static bool hash_matches(struct rerun *rerun, const struct record *record)
{
    struct replay_check check = {0};
    rerun->hashes++;
    return record_read_fields(record, &check, replay_visit_check) &&
           check.world_hash == world_hash(rerun->world) &&
           check.order_digest == rerun->order_digest;
}

static bool restart(struct rerun *rerun, const struct record *record, int32_t tick)
{
    world_init(rerun->world, &rerun->arena.options);
    rerun->order_digest = 0;
    return record_read_fields(record, rerun->world, world_codec_visit) &&
           rerun->world->tick == tick && view_is_sane(rerun->world, rerun->arena.rules);
}

/* Returns what is wrong with it, or NULL. */
static const char *check_record(struct rerun *rerun, const struct record *record, int32_t tick)
{
    switch (record->type) {
    case REPLAY_ORDERS:
        return record->size % REPLAY_ORDER_SIZE == 1 &&
                       run_orders(rerun, record, tick + record->bytes[0])
                   ? NULL
                   : "an order is impossible";
    case REPLAY_KEYFRAME:
    case REPLAY_FRAME:
        return frame_matches(rerun, record, tick) ? NULL
                                                  : "the picture differs from what the orders give";
    case REPLAY_CHECK:
        return hash_matches(rerun, record) ? NULL : "the state hash differs";
    case REPLAY_RESTART:
        return restart(rerun, record, tick) ? NULL : "the world after a crash is damaged";
    case REPLAY_NEW_SIMULATION:
        return "an upgrade changed the simulation, so the rest can be played but not verified";
    default:
        return NULL;
    }
}

int replay_verify(const struct replay *replay, struct error *error)
{
    const struct match_begin *begin = &replay->begin;
    if (begin->sim_version != SIM_VERSION) {
        error_set(error,
                  "it was made by version %d of the simulation and this is %d, so it can be played "
                  "but not verified",
                  begin->sim_version, SIM_VERSION);
        return -1;
    }

    struct rerun rerun = {
        replay,
        {&replay->catalog->rules, game_options_from(&begin->settings, begin->vehicle_count)},
        memory_new(1, world_size(begin->vehicle_count)),
        memory_new(1, world_size(begin->vehicle_count))};
    world_copy(rerun.world, replay->first_world);
    world_copy(rerun.frame, replay->first_world);

    const char *fault = NULL;
    struct record record;
    struct replay_cursor cursor = replay->start;
    while (fault == NULL && replay_next(&cursor, &record)) {
        fault = check_record(&rerun, &record, cursor.tick);
    }

    /* A file that was merely cut has no whole record after the last that made sense. */
    if (fault == NULL && record_next(&cursor.reader, &record)) {
        fault = "the file is damaged";
    }
    if (fault != NULL) {
        error_set(error, "at tick %d, %s", cursor.tick, fault);
    }
    free(rerun.world);
    free(rerun.frame);
    return fault == NULL ? rerun.hashes : -1;
}

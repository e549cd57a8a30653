#include "room/sync/snapshot.h"

#include <string.h>

#include "base/memory.h"
#include "room/sync/delta.h"
#include "room/sync/view.h"

enum {
    SLOT_BITS = 3,
    NO_SLOT = 7,
    TICK_BITS = 31,
    LAST_TICK = INT32_MAX - 100000000,
    /* A slot that has waited this long for its acknowledgement is used again. */
    OFFER_TICKS = TICKS_PER_S,
    /* Acknowledgements come no faster, so more baselines would only take memory. */
    KEEP_EVERY_TICKS = 3,
    FAR_TICKS = TICKS_PER_S / 2,
    /* Baselines come in few sizes, so that a freed one fits the next. With six vehicles the
     * smallest is over 1 KiB, too large for glibc to cache per thread. */
    SHOT_STEP = 12,
};

void snapshot_stream_init(struct snapshot_stream *stream)
{
    *stream =
        (struct snapshot_stream){.acknowledged = -1, .newest_counter = -1, .kept_counter = -1};
    for (int i = 0; i < BASELINE_SLOTS; i++) {
        stream->slots[i].counter = -1;
    }
}

void snapshot_stream_destroy(struct snapshot_stream *stream)
{
    for (int i = 0; i < BASELINE_SLOTS; i++) {
        free(stream->slots[i].view);
    }
}

/* Baselines are much of a room's memory, and few worlds come near their limit of shots. */
static struct world *make_room(struct baseline *slot, int vehicle_count, int shot_count)
{
    if (slot->view == NULL || shot_count > slot->shot_capacity) {
        slot->shot_capacity = (shot_count / SHOT_STEP + 1) * SHOT_STEP;
        slot->view =
            memory_resize(slot->view, world_size_with_shots(vehicle_count, slot->shot_capacity));
    }
    return slot->view;
}

/* Makes `view` and `receipt` what both ends expect before the differences. `like` is any
 * world of the match. */
static void start_from(const struct baseline *baseline, int32_t tick, const struct world *like,
                       struct world *view, struct receipt *receipt)
{
    if (baseline != NULL) {
        world_copy(view, baseline->view);
        delta_carry(view, tick);
        *receipt = baseline->receipt;
    } else {
        world_clear(view, like, tick);
        *receipt = (struct receipt){0};
    }
}

static int choose_slot(const struct snapshot_stream *stream, int32_t tick)
{
    int unused = NO_SLOT;
    int oldest = NO_SLOT;
    for (int i = BASELINE_SLOTS - 1; i >= 0; i--) {
        const struct baseline *slot = &stream->slots[i];
        if (slot->counter < 0) {
            unused = i;
        } else if (tick - slot->view->tick < KEEP_EVERY_TICKS) {
            return NO_SLOT;
        } else if (i != stream->acknowledged && tick - slot->view->tick >= OFFER_TICKS &&
                   (oldest == NO_SLOT || slot->counter < stream->slots[oldest].counter)) {
            oldest = i;
        }
    }
    return unused != NO_SLOT ? unused : oldest;
}

/* One snapshot in the making. */
struct draft {
    struct snapshot_stream *stream;
    const struct baseline *baseline; /* or NULL */
    int keep;
    struct world *view;
    struct world *sent;
    struct receipt known;
    struct point eye;
    uint8_t ages[MAX_VEHICLES];
};

/* Leaves out what is beyond `reach`. The longer a vehicle has waited, the nearer it counts, so each
 * is sent in the end. */
static void defer(struct draft *draft, int64_t reach)
{
    struct world *view = draft->view;
    for (int i = 0; i < view->vehicle_count; i++) {
        const struct baseline *baseline = draft->baseline;
        int age = baseline != NULL
                      ? MIN(baseline->ages[i] + view->tick - baseline->view->tick, UINT8_MAX)
                      : UINT8_MAX;
        int32_t distance = reach < INT32_MAX || draft->stream->thins_far
                               ? point_distance(view->vehicles[i].motion.at, draft->eye)
                               : 0;
        bool can_wait = draft->stream->thins_far && distance > FAR_DISTANCE && age < FAR_TICKS &&
                        view->vehicles[i].state == VEHICLE_ALIVE &&
                        draft->sent->vehicles[i].state == VEHICLE_ALIVE &&
                        view->vehicles[i].life == draft->sent->vehicles[i].life;

        if (can_wait || distance / (1 + age / FAR_TICKS) > reach) {
            view->vehicles[i] = draft->sent->vehicles[i];
            draft->ages[i] = (uint8_t)age;
        }
    }

    uint16_t kept = 0;
    for (int i = 0; i < view->shot_count && reach < INT32_MAX; i++) {
        if (point_within(world_shots(view)[i].at, draft->eye, (int32_t)reach)) {
            world_shots(view)[kept++] = world_shots(view)[i];
        }
    }
    view->shot_count = reach < INT32_MAX ? kept : view->shot_count;
}

/* Returns 0 if it doesn't fit. */
static size_t write_draft(struct draft *draft, const struct receipt *receipt, int64_t reach,
                          uint8_t bytes[MAX_PAYLOAD])
{
    const struct baseline *baseline = draft->baseline;
    const struct world *view = draft->view;
    start_from(baseline, view->tick, view, draft->sent, &draft->known);
    defer(draft, reach);

    struct bit_writer writer = {.capacity = MAX_PAYLOAD};
    writer.bytes = bytes;
    bits_write(&writer, baseline != NULL ? (uint64_t)draft->stream->acknowledged : NO_SLOT,
               SLOT_BITS);
    bits_write(&writer, (uint64_t)draft->keep, SLOT_BITS);
    if (baseline != NULL) {
        bits_write_golomb(&writer, (uint32_t)(view->tick - baseline->view->tick), 3);
    } else {
        bits_write(&writer, (uint64_t)view->tick, TICK_BITS);
    }

    bits_write_golomb(&writer, (uint16_t)(receipt->orders_taken - draft->known.orders_taken), 0);
    bits_write_golomb(&writer, (uint16_t)(receipt->orders_moved - draft->known.orders_moved), 0);
    if (bits_write_flag(&writer, receipt->has_clock)) {
        bits_write(&writer, receipt->clock_offset_ms, 16);
    }
    delta_write(&writer, draft->sent, view);

    size_t size = bits_finish(&writer);
    return writer.failed ? 0 : size;
}

size_t snapshot_write(struct snapshot_stream *stream, int64_t counter, struct world *view,
                      const struct receipt *receipt, struct world *scratch,
                      uint8_t bytes[MAX_PAYLOAD])
{
    if (stream->acknowledged >= 0 &&
        view->tick - stream->slots[stream->acknowledged].view->tick > MAX_CARRY_TICKS) {
        stream->acknowledged = -1;
    }

    struct draft draft = {stream,
                          stream->acknowledged >= 0 ? &stream->slots[stream->acknowledged] : NULL,
                          choose_slot(stream, view->tick), view};
    int most_shots =
        MAX(view->shot_count, draft.baseline != NULL ? draft.baseline->view->shot_count : 0);
    draft.sent = draft.keep != NO_SLOT
                     ? make_room(&stream->slots[draft.keep], view->vehicle_count, most_shots)
                     : scratch;
    int own;
    int seat;
    if (world_find_seat(view, stream->viewer, &own, &seat)) {
        draft.eye = view->vehicles[own].motion.at;
    }

    size_t size = write_draft(&draft, receipt, INT32_MAX, bytes);
    for (int64_t reach = FAR_DISTANCE; size == 0 && reach > 0; reach = reach * 2 / 3) {
        size = write_draft(&draft, receipt, reach, bytes);
    }

    if (draft.keep != NO_SLOT) {
        struct baseline *kept = &stream->slots[draft.keep];
        kept->receipt = *receipt;
        kept->counter = size > 0 ? counter : -1;
        memcpy(kept->ages, draft.ages, sizeof kept->ages);
    }
    return size;
}

void snapshot_acknowledge(struct snapshot_stream *stream, uint16_t counter)
{
    for (int i = 0; i < BASELINE_SLOTS; i++) {
        if (stream->slots[i].counter >= 0 && (uint16_t)stream->slots[i].counter == counter) {
            stream->acknowledged = i;
        }
    }

    /* One slow acknowledgement fills every slot, but half of them are usually enough. */
    for (int i = 0; i < BASELINE_SLOTS && stream->acknowledged >= 0; i++) {
        if (stream->slots[i].counter < stream->slots[stream->acknowledged].counter) {
            free(stream->slots[i].view);
            stream->slots[i] = (struct baseline){.counter = -1};
        }
    }
}

bool snapshot_read(struct snapshot_stream *stream, const struct payload *payload,
                   const struct ruleset *rules, struct world *view, struct receipt *receipt)
{
    struct bit_reader reader = {.bytes = payload->bytes, .size = payload->size};
    int from = (int)bits_read(&reader, SLOT_BITS);
    int keep = (int)bits_read(&reader, SLOT_BITS);
    const struct baseline *baseline = from < BASELINE_SLOTS ? &stream->slots[from] : NULL;
    if (payload->counter <= stream->newest_counter || (baseline != NULL && baseline->counter < 0)) {
        return false;
    }

    int64_t age = baseline != NULL ? bits_read_golomb(&reader, 3) : 0;
    int64_t tick =
        baseline != NULL ? baseline->view->tick + age : (int64_t)bits_read(&reader, TICK_BITS);
    if (age > MAX_CARRY_TICKS || tick > LAST_TICK) {
        return false;
    }
    start_from(baseline, (int32_t)tick, view, view, receipt);

    receipt->orders_taken = (uint16_t)(receipt->orders_taken + bits_read_golomb(&reader, 0));
    receipt->orders_moved = (uint16_t)(receipt->orders_moved + bits_read_golomb(&reader, 0));
    receipt->has_clock = bits_read_flag(&reader);
    receipt->clock_offset_ms = receipt->has_clock ? (uint16_t)bits_read(&reader, 16) : 0;
    delta_read(&reader, view);
    if (reader.failed || !view_is_sane(view, rules)) {
        return false;
    }

    stream->newest_counter = payload->counter;
    if (keep < BASELINE_SLOTS) {
        world_copy(make_room(&stream->slots[keep], view->vehicle_count, view->shot_count), view);
        stream->slots[keep].receipt = *receipt;
        stream->slots[keep].counter = payload->counter;
        stream->kept_counter = payload->counter;
    }
    return true;
}
